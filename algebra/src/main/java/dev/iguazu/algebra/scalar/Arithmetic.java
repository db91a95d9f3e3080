package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Arithmetic on two integers, two doubles or two decimals. A result outside {@code type} is an
 * error. Decimals that are added, subtracted or taken modulo already have the result's scale; a
 * product's scale is the sum of its factors'; a quotient is rounded half away from zero.
 */
public record Arithmetic(Operator operator, Scalar left, Scalar right, DataType type)
    implements Scalar {
  /** The five operations. Each is NULL if either side is. */
  public enum Operator {
    ADD("+"),
    SUBTRACT("-"),
    MULTIPLY("*"),
    DIVIDE("/"),
    MODULO("%");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }
  }

  @Override
  public List<Scalar> operands() {
    return List.of(left, right);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Arithmetic(operator, operands.get(0), operands.get(1), type);
  }

  @Override
  public Scalar mapOperands(UnaryOperator<Scalar> function) {
    Scalar first = function.apply(left);
    Scalar second = function.apply(right);
    return Lists.same(first, left) && Lists.same(second, right)
        ? this
        : new Arithmetic(operator, first, second, type);
  }
}
