package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** A function applied to arguments that already have the types that it takes. */
public record Call(ScalarFunction function, List<Scalar> operands, DataType type)
    implements Scalar {
  public Call {
    operands = List.copyOf(operands);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Call(function, operands, type);
  }
}
