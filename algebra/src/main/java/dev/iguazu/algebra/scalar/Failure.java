package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** An error for any row that reaches it, as a branch of a {@link Case}. */
public record Failure(String message, DataType type) implements Scalar {
  @Override
  public List<Scalar> operands() {
    return List.of();
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return this;
  }
}
