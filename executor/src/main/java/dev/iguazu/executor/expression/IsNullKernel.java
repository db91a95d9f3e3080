package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;

/** Turns NULL flags into truth values. */
final class IsNullKernel extends Expression {
  private final Expression operand;

  IsNullKernel(IsNull test, Batch batch) {
    super(batch, DataType.BOOLEAN);
    operand = batch.compile(test.operand());
  }

  @Override
  Vector compute(int count) {
    Vector values = operand.evaluate();
    long[] truths = result.reset(count);
    for (int i = 0; i < count; i++) {
      truths[i] = values.isNull(i) ? 1 : 0;
    }
    return result;
  }
}
