package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Ordering;

/**
 * A plan with its physical properties.
 *
 * @param order that of the rows on each node
 */
record Placed(PlanNode plan, Distribution distribution, Ordering order) {
  double cost() {
    return plan.cost();
  }
}
