package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import java.util.List;

/**
 * Looks each left row up in an index of the table on the right, as {@code ImplementIndexJoin} does,
 * but within the search, so that the order of the joins can make use of it. That suits an engine in
 * which a scan is dear. The search prices it, as that takes more than counts of rows.
 */
public final class ImplementLookupJoin implements JoinAlgorithm {
  @Override
  public String description() {
    return "Lets the order of joins count on looking rows up in a table's index";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public Needs needs() {
    return Needs.INDEX;
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind == JoinKind.INNER;
  }

  @Override
  public double cost(CostModel model, double leftRows, double rightRows, double rows) {
    return model.other(operator(JoinType.INNER, List.of(), List.of()), leftRows, rows);
  }

  @Override
  public PhysicalOperator operator(JoinType type, List<Comparison> keys, List<Scalar> conditions) {
    return new PhysicalOperator.IndexJoin(type, keys, conditions);
  }
}
