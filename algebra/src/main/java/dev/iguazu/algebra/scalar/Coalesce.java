package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/**
 * The first operand that is not NULL. All have one type, and later ones are evaluated only if
 * needed.
 */
public record Coalesce(List<Scalar> operands) implements Scalar {
  public Coalesce {
    operands = List.copyOf(operands);
  }

  @Override
  public DataType type() {
    return operands.getFirst().type();
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Coalesce(operands);
  }
}
