package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Moves conditions below an operator of one input, which passes on the columns that they read. */
final class FilterPushdown {
  private FilterPushdown() {}

  /** Moves the conditions that read only the given columns, and leaves the others above. */
  static Relation onColumns(Filter filter, ColumnSet columns) {
    List<Scalar> below = new ArrayList<>();
    List<Scalar> above = new ArrayList<>();
    for (Scalar condition : filter.conditions()) {
      (columns.containsAll(condition.columns()) ? below : above).add(condition);
    }
    return below.isEmpty()
        ? filter
        : Filter.over(filter.input().mapInputs(input -> new Filter(input, below)), above);
  }

  /** Moves the conditions that say the same of all rows with equal keys. */
  static Relation onKeys(Filter filter, List<Column> keys) {
    return onColumns(
        filter,
        ColumnSet.of(keys.stream().filter(key -> key.type().equalMeansIdentical()).toList()));
  }
}
