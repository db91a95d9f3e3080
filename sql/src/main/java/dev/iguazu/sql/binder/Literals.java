package dev.iguazu.sql.binder;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Expression;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The values and types of constants. */
final class Literals {
  private static final int MAX_NUMBER_LENGTH = 1000;
  private static final Literal NULL = new Literal(null, DataType.TEXT);

  private Literals() {}

  /** Returns the constant that an expression spells, or null if it is anything else. */
  static @Nullable Literal of(Expression expression) {
    if (expression instanceof Expression.Numeral numeral) {
      return number(numeral.digits(), numeral.position());
    }
    if (expression instanceof Expression.Text text) {
      return new Literal(text.value(), DataType.TEXT);
    }
    if (expression instanceof Expression.Truth truth) {
      return truth.value() ? Literal.TRUE : Literal.FALSE;
    }
    if (expression instanceof Expression.Sign sign
        && sign.negative()
        && sign.operand() instanceof Expression.Numeral numeral) {
      return number("-" + numeral.digits(), sign.position());
    }
    return expression instanceof Expression.Null ? NULL : null;
  }

  /**
   * Returns a number in the first type that holds it: integer, bigint, decimal or, if it is written
   * with an exponent, double.
   */
  static Literal number(String text, Position position) {
    if (text.length() > MAX_NUMBER_LENGTH) {
      throw tooManyDigits(position);
    }
    BigDecimal value;
    try {
      value = new BigDecimal(text);
    } catch (NumberFormatException e) {
      throw new SourceException(position, "\"" + text + "\" is not a valid number");
    }
    boolean hasExponent = text.indexOf('e') >= 0 || text.indexOf('E') >= 0;
    if (!hasExponent && text.indexOf('.') < 0 && value.toBigInteger().bitLength() < Long.SIZE) {
      long integer = value.longValue();
      return new Literal(integer, integer == (int) integer ? DataType.INTEGER : DataType.BIGINT);
    }
    Literal exact = decimal(value);
    if (exact != null) {
      return exact;
    }
    if (!hasExponent) {
      throw tooManyDigits(position);
    }
    return new Operand(new Literal(text, DataType.TEXT), true, position)
        .evaluateAs(DataType.DOUBLE);
  }

  /** Returns null if there are too many digits. */
  static @Nullable Literal decimal(BigDecimal value) {
    long integerDigits = Math.max(0, (long) value.precision() - value.scale());
    int scale = Math.max(0, value.scale());
    return integerDigits + scale > DataType.MAX_PRECISION
        ? null
        : new Literal(value.setScale(scale), NumericTypes.decimal((int) integerDigits, scale));
  }

  static SourceException tooManyDigits(Position position) {
    return new SourceException(
        position, "a number has at most " + DataType.MAX_PRECISION + " digits");
  }
}
