package dev.iguazu.xforms;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the enabled {@link Refinement}s to a plan, and lends them costs and estimates. */
public record Refiner(RuleSet rules, CostModel model, Estimator estimator, RuleLog log) {
  /** Takes a plan whose nodes pass on only what is needed. */
  public PlanNode refine(PlanNode plan) {
    PlanNode refined = plan;
    for (RuleSet.Numbered<Refinement> each : rules.all(Refinement.class)) {
      refined = apply(each.rule(), refined, null);
    }
    return refined;
  }

  private PlanNode apply(Refinement rule, PlanNode node, @Nullable PlanNode consumer) {
    long start = log.start();
    PlanNode refined = rule.refine(node, consumer, this);
    if (!Lists.same(refined, node)) {
      log.fired(rule, node, refined, start);
    }
    return refined.withInputs(
        Lists.mapKeepingIdentity(refined.inputs(), input -> apply(rule, input, refined)));
  }

  public boolean isEnabled(Class<? extends Rule> rule) {
    return Lists.any(rules.all(rule), each -> each.rule().getClass().equals(rule));
  }

  /** Makes a rule's node, priced by so many rows in and out. */
  public PlanNode node(
      Rule rule,
      PhysicalOperator operator,
      List<PlanNode> inputs,
      ColumnSet columns,
      double inputRows,
      double rows) {
    return priced(rule, operator, inputs, columns, rows, model.other(operator, inputRows, rows));
  }

  /** Makes a rule's node, given the cost of its own operator. */
  public static PlanNode priced(
      Rule rule,
      PhysicalOperator operator,
      List<PlanNode> inputs,
      ColumnSet columns,
      double rows,
      double cost) {
    return new PlanNode(
        operator, inputs, columns, rows, PlanNode.costOf(inputs) + cost, List.of(rule.name()));
  }

  /** Returns the cheaper of two plans, or the first if they tie. */
  public static PlanNode cheaper(PlanNode kept, @Nullable PlanNode rival) {
    return rival != null && rival.cost() < kept.cost() ? rival : kept;
  }
}
