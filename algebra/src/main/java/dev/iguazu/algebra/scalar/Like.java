package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/**
 * Pattern matching on text.
 *
 * @param escape the character that makes the next one literal; empty for none
 */
public record Like(Scalar operand, Scalar pattern, String escape) implements Scalar {
  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public List<Scalar> operands() {
    return List.of(operand, pattern);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Like(operands.get(0), operands.get(1), escape);
  }
}
