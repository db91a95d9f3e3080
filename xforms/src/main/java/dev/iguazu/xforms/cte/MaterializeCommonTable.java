package dev.iguazu.xforms.cte;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;

/** Computes a common table once, into a buffer that all its readers scan. */
public final class MaterializeCommonTable implements Rule {
  @Override
  public String description() {
    return "Computes a common table once, for all its readers";
  }

  @Override
  public Phase phase() {
    return Phase.LOWER;
  }

  /** Returns the plan that fills a buffer and then runs the plan that reads it. */
  public PlanNode transform(
      PhysicalOperator.Materialize fill, PlanNode definition, PlanNode body, CostModel model) {
    double cost =
        definition.cost() + model.other(fill, definition.rows(), definition.rows()) + body.cost();
    return new PlanNode(
        fill, List.of(definition, body), body.columns(), body.rows(), cost, List.of(name()));
  }

  /**
   * Whether filling the buffer and reading it costs no more than computing the rows for each
   * reader.
   */
  public boolean promise(
      PhysicalOperator.Materialize fill, PlanNode definition, int readers, CostModel model) {
    double rows = definition.rows();
    double reading =
        model.other(new PhysicalOperator.ReadBuffer(fill.buffer(), fill.inputFields()), rows, rows);
    return model.other(fill, rows, rows) + readers * reading <= (readers - 1) * definition.cost();
  }
}
