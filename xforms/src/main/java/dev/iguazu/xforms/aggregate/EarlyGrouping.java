package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.statistics.Estimate;
import dev.iguazu.costing.Estimator;
import dev.iguazu.memo.Group;
import java.util.Collection;

/** Decides whether a grouping that the query did not ask for is worth costing. */
public final class EarlyGrouping {
  private EarlyGrouping() {}

  /** Whether it is expected to halve a group of the memo. What is grouped already never is. */
  public static boolean mayPay(Relation input, Collection<Column> keys) {
    return input instanceof Group group && !isGrouped(group) && halves(group.estimate(), keys);
  }

  static boolean isGrouped(Relation input) {
    return input instanceof Group group && group.definition() instanceof Aggregate;
  }

  static boolean halves(Estimate input, Collection<Column> keys) {
    return 2 * Estimator.combinations(input, keys) <= input.rows();
  }
}
