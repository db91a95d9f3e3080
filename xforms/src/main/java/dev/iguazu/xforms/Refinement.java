package dev.iguazu.xforms;

import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import org.jspecify.annotations.Nullable;

/**
 * A rule that looks at the finished plan, and replaces a part of it where the cost model says that
 * pays. It suits a technique that spans many operators, which the search's groups cannot express.
 */
public interface Refinement extends Rule {
  /**
   * Returns a plan with the same columns and rows, in any order that was relied on, or the very
   * same node. It is asked of each node, from the root down.
   *
   * @param consumer null at the root
   */
  PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner);

  @Override
  default Phase phase() {
    return Phase.REFINE;
  }
}
