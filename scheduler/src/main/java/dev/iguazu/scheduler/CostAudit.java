package dev.iguazu.scheduler;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.model.CostModel;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Checks that each node of a plan costs what its inputs do plus the price of its own operator. */
final class CostAudit {
  /** The search adds the same terms in another order. */
  private static final double TOLERANCE = 1e-9;

  private final CostModel model;
  private final Estimator estimator;
  private final Set<PlanNode> checked = Collections.newSetFromMap(new IdentityHashMap<>());

  CostAudit(CostModel model, Estimator estimator) {
    this.model = model;
    this.estimator = estimator;
  }

  void check(PlanNode plan) {
    for (Deque<PlanNode> open = new ArrayDeque<>(List.of(plan)); !open.isEmpty(); ) {
      PlanNode node = open.pop();
      if (node.operator() instanceof PhysicalOperator.IndexJoin) {
        // Its price depends on the index, and its table costs nothing.
        open.add(node.input());
      } else if (checked.add(node)) {
        open.addAll(node.inputs());
        double cost = node.inputs().stream().mapToDouble(PlanNode::cost).sum() + priceOf(node);
        if (Math.abs(cost - node.cost()) > TOLERANCE * cost) {
          throw SearchAudit.broken(
              "a winner says that its %s costs %s, but it costs %s"
                  .formatted(node.operator().getClass().getSimpleName(), node.cost(), cost));
        }
      }
    }
  }

  private double priceOf(PlanNode node) {
    double rows = node.rows();
    return switch (node.operator()) {
      case PhysicalOperator.HashJoin join ->
          model.hashJoin(node.input().rows(), node.right().rows(), rows);
      case PhysicalOperator.MergeJoin join ->
          model.mergeJoin(node.input().rows(), node.right().rows(), rows);
      case PhysicalOperator.NestedLoopJoin join ->
          model.nestedLoopJoin(node.input().rows(), node.right().rows(), rows);
      case PhysicalOperator.Sort sort -> model.sort(rows);
      case PhysicalOperator.TableScan scan ->
          model.other(scan, estimator.rowsOf(scan.table()), rows);
      // The conditions that follow an outer join are priced as part of it.
      case PhysicalOperator.Select select
          when node.cost() == node.input().cost()
              && node.input().operator() instanceof PhysicalOperator.JoinOperator ->
          0;
      default ->
          // Added as the search adds them, since a stream's own sum can differ in the last bit.
          model.other(
              node.operator(),
              node.inputs().stream().mapToDouble(PlanNode::rows).reduce(0, Double::sum),
              rows);
    };
  }
}
