package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.Sort;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.order.EnforceSort;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes and prices the nodes of a plan on so many machines, and enforces distributions on them. */
record Cluster(RuleSet rules, CostModel model, int nodes, RuleLog log) {
  /** Puts an operator over placed inputs. Where its work is not shared, all nodes wait for it. */
  Placed place(
      PlanNode node, double work, List<Placed> inputs, Distribution result, Ordering order) {
    List<PlanNode> plans = Lists.map(inputs, Placed::plan);
    double cost = PlanNode.costOf(plans) + (result.isPartitioned() ? work : work * nodes);
    return new Placed(
        new PlanNode(node.operator(), plans, node.columns(), node.rows(), cost, node.madeBy()),
        result,
        order);
  }

  /**
   * Returns the cheapest way to have a group's rows lie as required, or null if there is none.
   *
   * @param keepsOrder whether the order of each plan's rows is required too
   */
  @Nullable Placed deliver(List<Placed> plans, Distribution required, boolean keepsOrder) {
    Placed best = null;
    for (Placed plan : plans) {
      Placed delivered =
          plan.distribution().satisfies(required)
              ? plan
              : enforce(plan, required, keepsOrder ? plan.order() : Ordering.ANY);
      best =
          delivered != null && (best == null || delivered.cost() < best.cost()) ? delivered : best;
    }
    return best;
  }

  private @Nullable Placed enforce(Placed input, Distribution required, Ordering order) {
    DistributionEnforcer rule =
        rules.all(DistributionEnforcer.class).stream()
            .map(RuleSet.Numbered::rule)
            .filter(each -> each.delivers(required))
            .findFirst()
            .orElse(null);
    PlanNode plan = input.plan();
    if (rule == null || !plan.columns().containsAll(order.columns())) {
      return null;
    }
    if (order.isAny() || required.equals(Unkeyed.SINGLE)) {
      return new Placed(exchange(rule, new Exchange(required, order), plan), required, order);
    }
    // Rows lose their order on the way, so a sort that was done before is done after.
    PlanNode unsorted = plan.operator() instanceof Sort ? plan.input() : plan;
    PlanNode moved = exchange(rule, new Exchange(required, Ordering.ANY), unsorted);
    return new Placed(new EnforceSort().enforce(order, moved, model), required, order);
  }

  private PlanNode exchange(Rule rule, Exchange exchange, PlanNode input) {
    double copies = exchange.to().equals(Unkeyed.REPLICATED) ? nodes : 1;
    double cost = model.other(exchange, input.rows(), input.rows() * copies);
    return log.fired(
        rule,
        input,
        Refiner.priced(rule, exchange, List.of(input), input.columns(), input.rows(), cost),
        log.start());
  }
}
