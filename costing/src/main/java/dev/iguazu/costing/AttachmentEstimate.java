package dev.iguazu.costing;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import java.util.List;
import java.util.function.Function;

/**
 * What a join that is not inner does to each row of its preserved side.
 *
 * @param fanOut the rows that it makes of one
 * @param matchedShare the share of rows that find a match
 */
record AttachmentEstimate(double fanOut, double matchedShare) {
  /**
   * Estimates that say "every row matches" are rarely quite right, and anti joins exist to find
   * out.
   */
  private static final double LEAST_UNMATCHED_SHARE = 0.05;

  static AttachmentEstimate of(
      AttachedRelation attached,
      double firstInputRows,
      double attachedRows,
      Function<Column, ColumnEstimate> columns) {
    List<Scalar> conditions =
        attached.type().scalarsWith(Lists.concatenate(attached.keys(), attached.otherConditions()));
    double share = new Selectivity(columns).assume(conditions);
    double matches = attachedRows * share;
    double matched = Math.min(1, matches);
    for (Comparison key : attached.keys()) {
      if (key.left() instanceof Column preserved && key.right() instanceof Column own) {
        matched =
            Math.min(matched, columns.apply(own).distinct() / columns.apply(preserved).distinct());
      }
    }
    double unmatchedOnTheRight = attachedRows * (1 - Math.min(1, firstInputRows * share));
    double fanOut =
        switch (attached.kind()) {
          case LEFT -> matches + 1 - matched;
          case FULL -> matches + 1 - matched + unmatchedOnTheRight / Math.max(1, firstInputRows);
          case SEMI -> matched;
          case ANTI, NULL_AWARE_ANTI -> Math.max(LEAST_UNMATCHED_SHARE, 1 - matched);
          case MARK -> 1;
          case INNER, RIGHT, RIGHT_SEMI, RIGHT_ANTI ->
              throw new IllegalArgumentException(attached.kind() + " does not attach");
        };
    return new AttachmentEstimate(fanOut, matched);
  }

  /** Returns what becomes of one of the attached relation's columns. */
  ColumnEstimate padded(ColumnEstimate column) {
    double paddedShare = Math.max(LEAST_UNMATCHED_SHARE, (1 - matchedShare) / Math.max(1, fanOut));
    double nullFraction = 1 - (1 - paddedShare) * (1 - column.nullFraction());
    return new ColumnEstimate(column.distinct(), nullFraction, column.min(), column.max());
  }
}
