package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Several scalars that are evaluated together on one batch. */
public final class Expressions {
  private final Expression[] expressions;
  private final Vector[] vectors;

  public Expressions(List<? extends Scalar> scalars, Batch batch) {
    expressions = new Expression[scalars.size()];
    Arrays.setAll(expressions, i -> batch.compile(scalars.get(i)));
    vectors = new Vector[expressions.length];
  }

  public Vector[] evaluate() {
    for (int i = 0; i < expressions.length; i++) {
      vectors[i] = expressions[i].evaluate();
    }
    return vectors;
  }
}
