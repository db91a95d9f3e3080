package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.List;

/** A disjunction of two or more operands, in three-valued logic. */
public record Or(List<Scalar> operands) implements Scalar {
  public Or {
    operands = List.copyOf(operands);
  }

  /** Returns the disjunction of any number of operands: FALSE for none. */
  public static Scalar of(List<Scalar> operands) {
    return switch (operands.size()) {
      case 0 -> Literal.FALSE;
      case 1 -> operands.getFirst();
      default -> new Or(operands);
    };
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Or(operands);
  }
}
