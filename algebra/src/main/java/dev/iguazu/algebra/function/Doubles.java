package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.util.Locale;

/** Doubles as SQL has them: NaN equals itself and is the largest value, and -0 equals 0. */
public final class Doubles {
  private static final int LEAST_PLAIN_EXPONENT = -4;
  private static final int GREATEST_PLAIN_EXPONENT = 14;

  private Doubles() {}

  /** Returns a long that orders and equals other keys as the value does other doubles. */
  public static long orderKey(double value) {
    long bits = Double.doubleToLongBits(value + 0.0);
    return bits ^ ((bits >> 63) >>> 1);
  }

  /** Finite operands may not overflow to infinity, nor may a product or quotient vanish. */
  public static double apply(Arithmetic.Operator operator, double a, double b) {
    double result =
        switch (operator) {
          case ADD -> a + b;
          case SUBTRACT -> a - b;
          case MULTIPLY -> notVanished(a * b, a, b);
          case DIVIDE -> notVanished(a / divisor(a, b), a, b);
          case MODULO -> a % divisor(a, b);
        };
    if (Double.isInfinite(result) && Double.isFinite(a) && Double.isFinite(b)) {
      throw new EvaluationException("value out of range: overflow");
    }
    return result;
  }

  private static double divisor(double dividend, double divisor) {
    if (divisor == 0 && !Double.isNaN(dividend)) {
      throw Failures.divisionByZero();
    }
    return divisor;
  }

  private static double notVanished(double result, double a, double b) {
    if (result == 0 && a != 0 && b != 0 && Double.isFinite(b)) {
      throw new EvaluationException("value out of range: underflow");
    }
    return result;
  }

  public static double parse(String text) {
    String number = text.trim();
    if (!Numerals.isNumber(number)) {
      return switch (number.toLowerCase(Locale.ROOT)) {
        case "nan", "+nan", "-nan" -> Double.NaN;
        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> throw Failures.invalidSyntax(text, DataType.DOUBLE);
      };
    }
    double value = Double.parseDouble(number);
    if (Double.isInfinite(value) || (value == 0 && !Numerals.isZero(number))) {
      throw Failures.outOfRange(text, DataType.DOUBLE);
    }
    return value;
  }

  /** Writes the shortest digits that read back as the value, such as 100, 0.25 or 1e+15. */
  static String format(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    if (value == 0) {
      return Math.copySign(1, value) < 0 ? "-0" : "0";
    }
    BigDecimal digits = BigDecimal.valueOf(value).stripTrailingZeros();
    int exponent = digits.precision() - digits.scale() - 1;
    if (exponent >= LEAST_PLAIN_EXPONENT && exponent <= GREATEST_PLAIN_EXPONENT) {
      return digits.toPlainString();
    }
    String mantissa = digits.scaleByPowerOfTen(-exponent).toPlainString();
    return String.format(Locale.ROOT, "%se%+03d", mantissa, exponent);
  }
}
