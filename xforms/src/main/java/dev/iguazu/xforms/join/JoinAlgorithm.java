package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;

/**
 * A rule that implements a join of two groups. It plugs into the loop that costs every pair, where
 * it sees only row counts; an operator is made only for the joins of the chosen plan.
 */
public interface JoinAlgorithm extends Rule {
  /** What an algorithm needs of a join. */
  enum Needs {
    NOTHING,
    /** An equality between the two sides. */
    KEYS,
    /** An equality of columns, and both inputs sorted on them. The output is in that order too. */
    SORTED_KEYS,
    /** A table on the right, with an index on its side of an equality. */
    INDEX
  }

  Needs needs();

  boolean supports(JoinKind kind);

  double cost(CostModel model, double leftRows, double rightRows, double rows);

  /** Makes the operator. The left side of each key is on the left input. */
  PhysicalOperator operator(JoinType type, List<Comparison> keys, List<Scalar> conditions);

  @Override
  default Phase phase() {
    return Phase.IMPLEMENT;
  }
}
