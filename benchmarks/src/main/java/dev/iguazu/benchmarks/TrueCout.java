package dev.iguazu.benchmarks;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.model.Cardinalities;
import java.util.Set;

/**
 * Prices plans of one query by the true rows of their joins. A join without a count is a cross
 * product.
 */
record TrueCout(Cardinalities counts) {
  double of(PlanNode plan) {
    double own =
        plan.operator() instanceof PhysicalOperator.JoinOperator ? Math.max(1, rowsOf(plan)) : 0;
    return own + plan.inputs().stream().mapToDouble(this::of).sum();
  }

  private double rowsOf(PlanNode plan) {
    Double known = counts.rowsByAliases().get(Set.copyOf(plan.relations()));
    return known != null
        ? known
        : plan.inputs().stream().mapToDouble(this::rowsOf).reduce(1, (a, b) -> a * b);
  }
}
