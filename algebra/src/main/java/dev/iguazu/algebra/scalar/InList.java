package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/**
 * Membership in a list of constants whose types compare directly with the operand's. Without a
 * match, a NULL in the list makes the result NULL.
 */
public record InList(Scalar operand, List<Literal> values) implements Scalar {
  public InList {
    values = List.copyOf(values);
  }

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
    return new InList(operands.getFirst(), values);
  }
}
