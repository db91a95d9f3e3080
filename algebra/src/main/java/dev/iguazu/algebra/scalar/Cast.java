package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** A conversion. A value that the type cannot hold is an error. */
public record Cast(Scalar operand, DataType type) implements Scalar {
  @Override
  public List<Scalar> operands() {
    return List.of(operand);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Cast(operands.getFirst(), type);
  }
}
