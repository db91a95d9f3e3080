package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** A conjunction of two or more operands, in three-valued logic. */
public record And(List<Scalar> operands) implements Scalar {
  public And {
    operands = List.copyOf(operands);
  }

  /** Returns the conjunction of any number of operands: TRUE for none. */
  public static Scalar of(List<Scalar> operands) {
    return switch (operands.size()) {
      case 0 -> Literal.TRUE;
      case 1 -> operands.getFirst();
      default -> new And(operands);
    };
  }

  /** Splits a condition into the conditions that must all hold: none for TRUE. */
  public static List<Scalar> conjuncts(Scalar condition) {
    if (condition instanceof And and) {
      List<Scalar> conjuncts = new ArrayList<>(and.operands.size());
      and.operands.forEach(operand -> conjuncts.addAll(conjuncts(operand)));
      return conjuncts;
    }
    return Literal.TRUE.equals(condition) ? List.of() : List.of(condition);
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new And(operands);
  }
}
