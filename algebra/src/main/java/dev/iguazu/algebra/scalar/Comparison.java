package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.type.DataType;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Compares two values whose types {@linkplain DataType#comparesDirectlyWith compare directly}. */
public record Comparison(Operator operator, Scalar left, Scalar right) implements Scalar {
  /** The comparisons. Each but the last is NULL if either side is. */
  public enum Operator {
    EQUAL("="),
    NOT_EQUAL("<>"),
    LESS("<"),
    LESS_OR_EQUAL("<="),
    GREATER(">"),
    GREATER_OR_EQUAL(">="),
    /** Equality under which NULL is a value like any other. */
    NOT_DISTINCT("IS NOT DISTINCT FROM");

    private final String symbol;

    Operator(String symbol) {
      this.symbol = symbol;
    }

    public String symbol() {
      return symbol;
    }

    /** Whether the comparison holds, given the sign that a comparator returns. */
    public boolean holds(int sign) {
      return switch (this) {
        case EQUAL, NOT_DISTINCT -> sign == 0;
        case NOT_EQUAL -> sign != 0;
        case LESS -> sign < 0;
        case LESS_OR_EQUAL -> sign <= 0;
        case GREATER -> sign > 0;
        case GREATER_OR_EQUAL -> sign >= 0;
      };
    }

    /** Returns the operator that means the same with the sides swapped. */
    public Operator mirrored() {
      return switch (this) {
        case EQUAL, NOT_EQUAL, NOT_DISTINCT -> this;
        case LESS -> GREATER;
        case LESS_OR_EQUAL -> GREATER_OR_EQUAL;
        case GREATER -> LESS;
        case GREATER_OR_EQUAL -> LESS_OR_EQUAL;
      };
    }
  }

  public static Comparison equal(Scalar left, Scalar right) {
    return new Comparison(Operator.EQUAL, left, right);
  }

  public static Comparison notDistinct(Scalar left, Scalar right) {
    return new Comparison(Operator.NOT_DISTINCT, left, right);
  }

  /** Returns a condition that compares a column with a constant, turned that way; else null. */
  public static @Nullable Comparison ofColumnAndConstant(Scalar condition) {
    if (!(condition instanceof Comparison comparison)) {
      return null;
    }
    Comparison turned = comparison.left instanceof Literal ? comparison.mirrored() : comparison;
    return turned.left instanceof Column && turned.right instanceof Literal ? turned : null;
  }

  /** Whether a join can hash on this: an equality, with or without NULLs. */
  public boolean isKey() {
    return isEquality() || operator == Operator.NOT_DISTINCT;
  }

  public boolean isEquality() {
    return operator == Operator.EQUAL;
  }

  /** Whether this says that two different columns are equal. */
  public boolean equatesColumns() {
    return isEquality() && left instanceof Column && right instanceof Column && !left.equals(right);
  }

  /** Returns the same test with the sides swapped. */
  public Comparison mirrored() {
    return new Comparison(operator.mirrored(), /* left= */ right, /* right= */ left);
  }

  @Override
  public DataType type() {
    return DataType.BOOLEAN;
  }

  @Override
  public List<Scalar> operands() {
    return List.of(left, right);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Comparison(operator, operands.get(0), operands.get(1));
  }

  @Override
  public Scalar mapOperands(UnaryOperator<Scalar> function) {
    Scalar first = function.apply(left);
    Scalar second = function.apply(right);
    return Lists.same(first, left) && Lists.same(second, right)
        ? this
        : new Comparison(operator, first, second);
  }
}
