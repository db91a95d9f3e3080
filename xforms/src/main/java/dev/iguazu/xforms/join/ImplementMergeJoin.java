package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import java.util.List;

/** Merges two sorted inputs. It pays where its order serves again, above or below. */
public sealed class ImplementMergeJoin implements JoinAlgorithm permits ImplementMergeFullJoin {
  @Override
  public String description() {
    return "Joins on equalities by merging two sorted inputs";
  }

  @Override
  public Needs needs() {
    return Needs.SORTED_KEYS;
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind != JoinKind.FULL && kind != JoinKind.MARK && kind != JoinKind.NULL_AWARE_ANTI;
  }

  @Override
  public double cost(CostModel model, double leftRows, double rightRows, double rows) {
    return model.mergeJoin(leftRows, rightRows, rows);
  }

  @Override
  public PhysicalOperator operator(JoinType type, List<Comparison> keys, List<Scalar> conditions) {
    return new PhysicalOperator.MergeJoin(type, keys, conditions);
  }
}
