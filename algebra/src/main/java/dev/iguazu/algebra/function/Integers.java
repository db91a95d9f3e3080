package dev.iguazu.algebra.function;

import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Checked arithmetic on smallint, integer and bigint, all held in longs. */
public final class Integers {
  private Integers() {}

  /** Returns the greatest value of an integer type. The least is its complement. */
  public static long max(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> Short.MAX_VALUE;
      case INTEGER -> Integer.MAX_VALUE;
      default -> Long.MAX_VALUE;
    };
  }

  /** Returns the value if the type can hold it. */
  public static long checked(long value, DataType type) {
    if (!fits(value, type)) {
      throw Failures.outOfRange(type);
    }
    return value;
  }

  private static boolean fits(long value, DataType type) {
    long max = max(type);
    return value <= max && value >= ~max;
  }

  /** Division truncates toward zero, and a remainder has the sign of the dividend. */
  public static long apply(Arithmetic.Operator operator, long a, long b, DataType type) {
    try {
      return checked(
          switch (operator) {
            case ADD -> Math.addExact(a, b);
            case SUBTRACT -> Math.subtractExact(a, b);
            case MULTIPLY -> Math.multiplyExact(a, b);
            case DIVIDE -> Math.divideExact(a, divisor(b));
            case MODULO -> a % divisor(b);
          },
          type);
    } catch (ArithmeticException overflow) {
      throw Failures.outOfRange(type);
    }
  }

  static long divisor(long value) {
    if (value == 0) {
      throw Failures.divisionByZero();
    }
    return value;
  }

  /** Rounds half to even. */
  public static long fromDouble(double value, DataType type) {
    double rounded = Math.rint(value);
    if (rounded >= -0x1p63 && rounded < 0x1p63) {
      return checked((long) rounded, type);
    }
    throw Failures.outOfRange(type);
  }

  /** Rounds half away from zero. */
  public static long fromDecimal(BigDecimal value, DataType type) {
    try {
      return checked(value.setScale(0, RoundingMode.HALF_UP).longValueExact(), type);
    } catch (ArithmeticException overflow) {
      throw Failures.outOfRange(type);
    }
  }

  public static long parse(String text, DataType type) {
    String number = text.trim();
    if (!Numerals.isInteger(number)) {
      throw Failures.invalidSyntax(text, type);
    }
    long value;
    try {
      value = Long.parseLong(number);
    } catch (NumberFormatException overflow) {
      throw Failures.outOfRange(text, type);
    }
    if (!fits(value, type)) {
      throw Failures.outOfRange(text, type);
    }
    return value;
  }
}
