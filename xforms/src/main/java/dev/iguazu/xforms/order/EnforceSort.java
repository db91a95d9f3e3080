package dev.iguazu.xforms.order;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;

/** Delivers any order by sorting the group's cheapest plan. */
public final class EnforceSort implements Rule {
  @Override
  public String description() {
    return "Sorts rows that are required in an order";
  }

  @Override
  public Phase phase() {
    return Phase.ENFORCE;
  }

  public PlanNode enforce(Ordering required, PlanNode input, CostModel model) {
    return new PlanNode(
        new PhysicalOperator.Sort(required),
        List.of(input),
        input.columns(),
        input.rows(),
        input.cost() + model.sort(input.rows()),
        List.of(name()));
  }
}
