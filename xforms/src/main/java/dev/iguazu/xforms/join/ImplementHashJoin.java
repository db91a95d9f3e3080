package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import java.util.List;

/** Builds a hash table of the right input and probes it with the left. */
public sealed class ImplementHashJoin implements JoinAlgorithm permits ImplementHashFullJoin {
  @Override
  public String description() {
    return "Joins on equalities through a hash table of the right input";
  }

  @Override
  public Needs needs() {
    return Needs.KEYS;
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind != JoinKind.FULL;
  }

  @Override
  public double cost(CostModel model, double leftRows, double rightRows, double rows) {
    return model.hashJoin(leftRows, rightRows, rows);
  }

  @Override
  public PhysicalOperator operator(JoinType type, List<Comparison> keys, List<Scalar> conditions) {
    return new PhysicalOperator.HashJoin(type, keys, conditions);
  }
}
