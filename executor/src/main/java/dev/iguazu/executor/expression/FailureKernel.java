package dev.iguazu.executor.expression;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Failure;
import dev.iguazu.executor.vector.Vector;

/** Raises its error as soon as it has a row. */
final class FailureKernel extends Expression {
  private final String message;

  FailureKernel(Failure failure, Batch batch) {
    super(batch, failure.type());
    message = failure.message();
  }

  @Override
  Vector compute(int count) {
    if (count > 0) {
      throw new EvaluationException(message);
    }
    return result;
  }
}
