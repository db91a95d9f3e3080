package dev.iguazu.algebra.type;

import dev.iguazu.algebra.EvaluationException;

/**
 * A length of time in three parts, since neither months nor days have one length. Intervals are
 * compared and grouped by their {@link #span}, so a month ties with 30 days without being equal.
 */
public record Interval(int months, int days, long micros) {
  public static final int DAYS_PER_MONTH = 30;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  /** Refuses an interval whose span is beyond a long, which is about 290,000 years. */
  public Interval {
    try {
      Math.addExact(Math.multiplyExact(wholeDays(months, days), MICROS_PER_DAY), micros);
    } catch (ArithmeticException overflow) {
      throw new EvaluationException("interval out of range");
    }
  }

  public static Interval withSpan(int months, int days, long span) {
    return new Interval(months, days, span - wholeDays(months, days) * MICROS_PER_DAY);
  }

  /** Returns the microseconds in all, with 30 days to a month. */
  public long span() {
    return wholeDays(months, days) * MICROS_PER_DAY + micros;
  }

  private static long wholeDays(int months, int days) {
    return (long) months * DAYS_PER_MONTH + days;
  }
}
