package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Repeats a literal, and writes only the rows that the last batch did not have. */
final class ConstantKernel extends Expression {
  private final Vector constant;

  ConstantKernel(Literal literal, Batch batch) {
    super(batch, literal.type());
    constant = Vector.of(literal.type(), List.of(literal));
    result.shareTexts(constant.texts());
  }

  @Override
  Vector compute(int count) {
    int filled = Math.min(result.size(), count);
    result.resize(count);
    Arrays.fill(result.values(), filled, count, constant.values()[0]);
    if (constant.isNull(0)) {
      Arrays.fill(result.writableNulls(), filled, count, true);
    }
    if (constant.isWide()) {
      Arrays.fill(result.writableExcesses(), filled, count, constant.secondLong(0));
    }
    return result;
  }
}
