package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** Negation, under which NULL stays NULL. */
public record Not(Scalar operand) implements Scalar {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public List<Scalar> operands() {
    return List.of(operand);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Not(operands.getFirst());
  }
}
