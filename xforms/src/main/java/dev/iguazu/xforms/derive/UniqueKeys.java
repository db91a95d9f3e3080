package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the columns that tell a relation's rows apart. */
public final class UniqueKeys {

  private UniqueKeys() {}

  /** Whether at most one row of a join's side can meet the conditions with a row of the other. */
  public static boolean matchesAtMostOne(Relation side, List<Scalar> conditions) {
    return matchesAtMostOne(Subtree.of(side), conditions);
  }

  static boolean matchesAtMostOne(Subtree side, List<Scalar> conditions) {
    ColumnSet fixed = fixedBy(conditions, side.operator().columns());
    return Dependencies.agreement(side, fixed, NotNullColumns.requiredBy(conditions)).isSameRow();
  }

  /**
   * Returns the column of a relation that a condition equates with a value from outside, if any.
   */
  public static @Nullable Column fixedBy(Scalar condition, ColumnSet own) {
    if (condition instanceof Comparison equality && equality.isKey()) {
      for (Comparison each : List.of(equality, equality.mirrored())) {
        if (each.left() instanceof Column column
            && own.contains(column)
            && each.right().columns().intersection(own).isEmpty()) {
          return column;
        }
      }
    }
    return null;
  }

  /** Returns all the columns that conditions fix in that way. */
  public static ColumnSet fixedBy(List<Scalar> conditions, ColumnSet own) {
    return ColumnSet.of(
        conditions.stream().map(each -> fixedBy(each, own)).filter(Objects::nonNull).toList());
  }
}
