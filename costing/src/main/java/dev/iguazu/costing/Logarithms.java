package dev.iguazu.costing;

import java.util.stream.IntStream;

/**
 * Base-2 logarithms in fixed point. Their sums are exact, so a product of factors comes out the
 * same to the last bit in whatever order they are taken, or taken back. A product may be as large
 * as 2 to the 8 million.
 */
final class Logarithms {
  private static final int FRACTION_BITS = 40;
  private static final int TABLE_BITS = 8;
  private static final double ONE = 1L << FRACTION_BITS;
  private static final double LN_2 = StrictMath.log(2);

  /** Stands for zero: less than one row of any table, yet a sum has room for 130,000 of it. */
  private static final double NEXT_TO_NOTHING = 0x1p-64;

  /**
   * Dropping so many bits of a result absorbs the rounding of its terms, so that 10 times 10 is
   * 100.
   */
  private static final int NOISY_BITS = 18;

  private static final double[] POWERS =
      IntStream.range(0, 1 << TABLE_BITS)
          .mapToDouble(step -> StrictMath.pow(2, Math.scalb((double) step, -TABLE_BITS)))
          .toArray();

  private Logarithms() {}

  static long of(double value) {
    return value == 1
        ? 0
        : Math.round(StrictMath.log(value == 0 ? NEXT_TO_NOTHING : value) / LN_2 * ONE);
  }

  /** Returns the number that has a logarithm, but from 2^-1000 to 2^1000. */
  static double power(long logarithm) {
    long exponent = Math.clamp(logarithm >> FRACTION_BITS, -1000L, 1000L);
    int step = (int) (logarithm >> (FRACTION_BITS - TABLE_BITS)) & ((1 << TABLE_BITS) - 1);
    double rest = (logarithm & ((1L << (FRACTION_BITS - TABLE_BITS)) - 1)) * (LN_2 / ONE);
    double mantissa =
        POWERS[step] * (1 + rest * (1 + rest * (0.5 + rest * (1.0 / 6 + rest * (1.0 / 24)))));
    long bits = Double.doubleToRawLongBits(mantissa) + (exponent << (Double.PRECISION - 1));
    return Double.longBitsToDouble((bits + (1L << (NOISY_BITS - 1))) & (-1L << NOISY_BITS));
  }
}
