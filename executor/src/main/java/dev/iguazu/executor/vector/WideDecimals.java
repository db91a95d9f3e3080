package dev.iguazu.executor.vector;

import static dev.iguazu.algebra.function.Decimals.LONG_DIGITS;

import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.type.DataType;
import java.util.stream.IntStream;

/**
 * Decimal arithmetic in 128 bits, on a long and an excess as a {@link Vector} holds them. Each
 * method sets a new row of a result, or returns false and leaves the row to BigDecimal. It does so
 * whenever an estimate in doubles cannot show that the type has room.
 */
public final class WideDecimals {

  /** Just less than each power of ten, by far more than the estimates' rounding. */
  private static final double[] LIMITS =
      IntStream.rangeClosed(0, DataType.MAX_PRECISION)
          .mapToDouble(digits -> 0.999 * Math.pow(10, digits))
          .toArray();

  private WideDecimals() {}

  /** Returns what the excess gains when two longs are added. */
  public static long carry(long a, long b) {
    long sum = a + b;
    return ((a ^ sum) & (b ^ sum)) >= 0 ? 0 : a < 0 ? -1 : 1;
  }

  private static double magnitude(long low, long excess) {
    return Math.abs((double) low + 0x1p64 * (double) excess);
  }

  public static boolean store(long low, long excess, Vector result, int row) {
    if (magnitude(low, excess) >= LIMITS[result.type().precision()]) {
      return false;
    }
    result.values()[row] = low;
    if (excess != 0) {
      result.writableExcesses()[row] = excess;
    }
    return true;
  }

  public static boolean add(
      long a, long excessOfA, long b, long excessOfB, Vector result, int row) {
    return magnitude(a, excessOfA) + magnitude(b, excessOfB) < LIMITS[DataType.MAX_PRECISION]
        && store(a + b, excessOfA + excessOfB + carry(a, b), result, row);
  }

  public static boolean multiply(
      long a, long excessOfA, long b, long excessOfB, Vector result, int row) {
    long low = a * b;
    return magnitude(a, excessOfA) * magnitude(b, excessOfB) < LIMITS[DataType.MAX_PRECISION]
        && store(
            low,
            Math.multiplyHigh(a, b) + (low >>> 63) + a * excessOfB + b * excessOfA,
            result,
            row);
  }

  /** Multiplies by ten so many times. */
  public static boolean shiftLeft(long value, long excess, int digits, Vector result, int row) {
    return digits >= 0
        && digits <= LONG_DIGITS
        && multiply(value, excess, Decimals.powerOfTen(digits), 0, result, row);
  }

  /** Divides a long with so many zeros added, by long division, and rounds half away from zero. */
  public static boolean divide(long dividend, int zeros, long divisor, Vector result, int row) {
    long by = Math.abs(divisor);
    // So many digits can be added to any remainder.
    int step = Math.min((Long.numberOfLeadingZeros(by) - 1) * 3 / 10, LONG_DIGITS);
    if (by <= 0 || dividend == Long.MIN_VALUE || step == 0 || zeros < 0 || zeros > LONG_DIGITS) {
      return false;
    }
    long power = Decimals.powerOfTen(zeros);
    if (power % divisor == 0) {
      return multiply(dividend, 0, power / divisor, 0, result, row);
    }
    long remainder = Math.abs(dividend) % by;
    long fraction = 0;
    for (int left = zeros; left > 0; left -= step) {
      long digits = Decimals.powerOfTen(Math.min(step, left));
      fraction = fraction * digits + remainder * digits / by;
      remainder = remainder * digits % by;
    }
    fraction += remainder >= by - remainder ? 1 : 0;
    long whole = dividend / divisor;
    long low = whole * power;
    return add(
        low,
        Math.multiplyHigh(whole, power) + (low >>> 63),
        (dividend ^ divisor) < 0 ? -fraction : fraction,
        0,
        result,
        row);
  }
}
