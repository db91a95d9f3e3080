package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.function.Builtins;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Parameter;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.algebra.type.TypeKind;
import java.util.List;

/** Types arithmetic, and converts its operands as {@link Arithmetic} requires. */
final class Calculations {
  /**
   * The scale that a product keeps if not all of its digits fit, which leaves 18 before the point.
   */
  private static final int CROWDED_PRODUCT_SCALE = 20;

  private static final int PARAMETER_SCALE = 6;

  private Calculations() {}

  static Scalar of(Arithmetic.Operator operator, Operand first, Operand second, Position position) {
    Overloads call = new Overloads(operator.symbol(), List.of(first, second), position);
    if (first.isUntyped() && second.isUntyped()) {
      throw call.mismatch();
    }
    if (!mayBeNumber(first) || !mayBeNumber(second)) {
      return call.resolve(operator.symbol());
    }
    Operand left = typedLike(first, second.type());
    Operand right = typedLike(second, first.type());
    if (left.type().kind().isInteger() && right.type().kind().isInteger()) {
      return new Arithmetic(
          operator,
          left.scalar(),
          right.scalar(),
          NumericTypes.widerInteger(left.type(), right.type()));
    }
    if (left.type().kind() != TypeKind.DOUBLE && right.type().kind() != TypeKind.DOUBLE) {
      return ofDecimals(operator, left, right);
    }
    if (operator == Arithmetic.Operator.MODULO) {
      throw new SourceException(position, "cannot apply % to a double");
    }
    return new Arithmetic(
        operator, left.as(DataType.DOUBLE), right.as(DataType.DOUBLE), DataType.DOUBLE);
  }

  /** A factor such as 1.5 says little of how many places an open parameter needs. */
  private static Operand typedLike(Operand operand, DataType other) {
    boolean needsPlaces =
        operand.scalar() instanceof Parameter
            && other.kind() == TypeKind.DECIMAL
            && other.scale() < PARAMETER_SCALE;
    return operand.typedLike(
        needsPlaces ? NumericTypes.decimal(other.integerDigits(), PARAMETER_SCALE) : other);
  }

  static Scalar signed(boolean negative, Operand operand, Position position) {
    DataType type = operand.type();
    if (type.kind() == TypeKind.INTERVAL) {
      return negative
          ? of(
              Arithmetic.Operator.SUBTRACT,
              constant(new Interval(0, 0, 0), type, position),
              operand,
              position)
          : operand.scalar();
    }
    if (!type.kind().isNumeric()) {
      throw new SourceException(position, "a sign needs a number, not " + type);
    }
    if (!negative) {
      return operand.scalar();
    }
    Operand minusOne = constant(-1L, DataType.INTEGER, position);
    Scalar factor = type.kind() == TypeKind.DECIMAL ? atScale(minusOne, 0) : minusOne.as(type);
    return new Arithmetic(Arithmetic.Operator.MULTIPLY, factor, operand.scalar(), type);
  }

  static Operand constant(Object value, DataType type, Position position) {
    return new Operand(new Literal(value, type), false, position);
  }

  private static Scalar ofDecimals(Arithmetic.Operator operator, Operand left, Operand right) {
    int leftDigits = NumericTypes.integerDigits(left.scalar());
    int rightDigits = NumericTypes.integerDigits(right.scalar());
    int leftScale = left.type().scale();
    int rightScale = right.type().scale();
    int scale = Math.max(leftScale, rightScale);
    return switch (operator) {
      case ADD, SUBTRACT, MODULO -> {
        int digits =
            operator == Arithmetic.Operator.MODULO
                ? Math.min(leftDigits, rightDigits)
                : Math.max(leftDigits, rightDigits) + 1;
        yield new Arithmetic(
            operator,
            atScale(left, scale),
            atScale(right, scale),
            NumericTypes.decimal(digits, scale));
      }
      case MULTIPLY -> product(left, right, leftDigits + rightDigits);
      case DIVIDE ->
          new Arithmetic(
              operator,
              atScale(left, leftScale),
              atScale(right, rightScale),
              NumericTypes.decimal(
                  leftDigits + rightScale, Math.max(NumericTypes.QUOTIENT_SCALE, leftScale)));
    };
  }

  /** If it kept all of its places, a product of two quotients would overflow at a million. */
  private static Scalar product(Operand left, Operand right, int digits) {
    int scale = left.type().scale() + right.type().scale();
    int room = Math.max(CROWDED_PRODUCT_SCALE, DataType.MAX_PRECISION - digits);
    Scalar a = atScale(left, left.type().scale());
    Scalar b = atScale(right, right.type().scale());
    return scale <= room
        ? new Arithmetic(Arithmetic.Operator.MULTIPLY, a, b, NumericTypes.decimal(digits, scale))
        : new Call(Builtins.ROUNDED_PRODUCT, List.of(a, b), NumericTypes.decimal(digits, room));
  }

  private static Scalar atScale(Operand operand, int scale) {
    return operand.as(NumericTypes.decimal(NumericTypes.integerDigits(operand.scalar()), scale));
  }

  private static boolean mayBeNumber(Operand operand) {
    return operand.isUntyped() || operand.type().kind().isNumeric();
  }
}
