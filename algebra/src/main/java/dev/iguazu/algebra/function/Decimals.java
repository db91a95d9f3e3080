package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.stream.LongStream;

/**
 * Exact decimals, rounded half away from zero. The methods on BigDecimal give a result or the
 * error. Those on unscaled longs give the same result faster, or {@link #TOO_WIDE}.
 */
public final class Decimals {
  /** Says that longs do not suffice, and that the method on BigDecimal must decide. */
  public static final long TOO_WIDE = Long.MIN_VALUE;

  /** A long holds any number of so many digits. */
  public static final int LONG_DIGITS = 18;

  private static final long[] POWERS_OF_TEN =
      LongStream.iterate(1, power -> power * 10).limit(LONG_DIGITS + 1).toArray();
  private static final long GREATEST_EXACT_DOUBLE = 1L << 53;
  private static final MathContext DOUBLE_DIGITS = new MathContext(15, RoundingMode.HALF_EVEN);

  /** Parsing takes quadratic time, so longer numerals are refused. */
  private static final int MAX_NUMERAL_LENGTH = 2000;

  private Decimals() {}

  /** Returns the greatest unscaled long that the type can hold. */
  public static long max(DataType type) {
    return type.precision() > LONG_DIGITS ? Long.MAX_VALUE : POWERS_OF_TEN[type.precision()] - 1;
  }

  /** Takes an exponent from 0 to 18. */
  public static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** Rounds a value to the type's scale, and checks that its digits fit. */
  public static BigDecimal fit(BigDecimal value, DataType type) {
    // The magnitude is judged first, since rescaling 1e999999999 would take hours.
    long integerDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || integerDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (integerDigits <= type.precision() - type.scale()) {
      BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
      if (rounded.precision() <= type.precision()) {
        return rounded;
      }
    }
    throw Failures.outOfRange(type);
  }

  /** Converts an unscaled value of the given scale to the type. */
  public static long fit(long unscaled, int scale, DataType type) {
    int shift = type.scale() - scale;
    if (shift >= 0) {
      return bounded(shiftLeft(unscaled, shift), type);
    }
    return -shift > LONG_DIGITS ? TOO_WIDE : bounded(divide(unscaled, POWERS_OF_TEN[-shift]), type);
  }

  public static BigDecimal apply(
      Arithmetic.Operator operator, BigDecimal a, BigDecimal b, DataType type) {
    return fit(
        switch (operator) {
          case ADD -> a.add(b);
          case SUBTRACT -> a.subtract(b);
          case MULTIPLY -> a.multiply(b);
          case DIVIDE -> a.divide(divisor(b), type.scale(), RoundingMode.HALF_UP);
          case MODULO -> a.remainder(divisor(b));
        },
        type);
  }

  /** Computes on unscaled values, whose scales are related as {@link Arithmetic} says. */
  public static long apply(
      Arithmetic.Operator operator, long a, int scaleOfA, long b, int scaleOfB, DataType type) {
    return bounded(
        switch (operator) {
          case ADD -> add(a, b);
          case SUBTRACT -> b == TOO_WIDE ? TOO_WIDE : add(a, -b);
          case MULTIPLY -> multiply(a, b);
          case DIVIDE ->
              divide(shiftLeft(a, type.scale() - scaleOfA + scaleOfB), Integers.divisor(b));
          case MODULO -> a % Integers.divisor(b);
        },
        type);
  }

  private static BigDecimal divisor(BigDecimal value) {
    if (value.signum() == 0) {
      throw Failures.divisionByZero();
    }
    return value;
  }

  private static long bounded(long unscaled, DataType type) {
    long max = max(type);
    return unscaled > max || unscaled < -max ? TOO_WIDE : unscaled;
  }

  private static long add(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) < 0 ? TOO_WIDE : sum;
  }

  private static long multiply(long a, long b) {
    long product = a * b;
    return Math.multiplyHigh(a, b) == product >> 63 ? product : TOO_WIDE;
  }

  private static long shiftLeft(long unscaled, int digits) {
    return digits < 0 || digits > LONG_DIGITS
        ? TOO_WIDE
        : multiply(unscaled, POWERS_OF_TEN[digits]);
  }

  private static long divide(long a, long b) {
    if (a == TOO_WIDE || b == TOO_WIDE) {
      return TOO_WIDE;
    }
    long remainder = Math.abs(a % b);
    boolean roundsAway = remainder >= Math.abs(b) - remainder;
    return a / b + (roundsAway ? Long.signum(a) * Long.signum(b) : 0);
  }

  /** Returns the nearest double. */
  public static double toDouble(long unscaled, int scale) {
    // The quotient of two exact doubles is correctly rounded.
    if (scale <= LONG_DIGITS
        && unscaled <= GREATEST_EXACT_DOUBLE
        && unscaled >= -GREATEST_EXACT_DOUBLE) {
      return (double) unscaled / (double) POWERS_OF_TEN[scale];
    }
    return BigDecimal.valueOf(unscaled, scale).doubleValue();
  }

  /** Takes the 15 significant digits that a double is sure of. */
  public static BigDecimal fromDouble(double value, DataType type) {
    if (!Double.isFinite(value)) {
      throw Failures.outOfRange(Doubles.format(value), type);
    }
    return fit(new BigDecimal(value, DOUBLE_DIGITS), type);
  }

  public static BigDecimal parse(String text, DataType type) {
    String number = text.trim();
    if (!Numerals.isNumber(number)) {
      throw Failures.invalidSyntax(text, type);
    }
    if (number.length() > MAX_NUMERAL_LENGTH) {
      throw Failures.outOfRange(text, type);
    }
    try {
      return fit(new BigDecimal(number), type);
    } catch (NumberFormatException | EvaluationException overflow) {
      throw Failures.outOfRange(text, type);
    }
  }
}
