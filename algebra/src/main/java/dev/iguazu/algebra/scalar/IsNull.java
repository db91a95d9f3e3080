package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** The NULL test, which is never NULL itself. */
public record IsNull(Scalar operand) implements Scalar {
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
    return new IsNull(operands.getFirst());
  }
}
