package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import java.util.List;

/** Tests every pair of rows, which serves any condition. */
public final class ImplementNestedLoopJoin implements JoinAlgorithm {
  @Override
  public String description() {
    return "Joins on any condition by testing every pair of rows";
  }

  @Override
  public Needs needs() {
    return Needs.NOTHING;
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind != JoinKind.FULL;
  }

  @Override
  public double cost(CostModel model, double leftRows, double rightRows, double rows) {
    return model.nestedLoopJoin(leftRows, rightRows, rows);
  }

  @Override
  public PhysicalOperator operator(JoinType type, List<Comparison> keys, List<Scalar> conditions) {
    return new PhysicalOperator.NestedLoopJoin(type, Lists.concatenate(keys, conditions));
  }
}
