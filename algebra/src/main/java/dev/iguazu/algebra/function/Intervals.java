package dev.iguazu.algebra.function;

import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.time.LocalDateTime;

/** Arithmetic on intervals, part by part. Overflow is an {@link ArithmeticException}. */
final class Intervals {
  private static final double SECONDS_PER_DAY = 86_400;

  private Intervals() {}

  static Interval add(Interval a, Interval b) {
    return new Interval(
        Math.addExact(a.months(), b.months()),
        Math.addExact(a.days(), b.days()),
        Math.addExact(a.micros(), b.micros()));
  }

  static Interval negate(Interval a) {
    return new Interval(
        Math.negateExact(a.months()), Math.negateExact(a.days()), Math.negateExact(a.micros()));
  }

  /** Adds the months first, and stays within the month that they lead to. */
  static LocalDateTime after(LocalDateTime start, Interval interval) {
    LocalDateTime day = start.plusMonths(interval.months()).plusDays(interval.days());
    return Dates.toTimestamp(Math.addExact(Dates.toMicros(day), interval.micros()));
  }

  static Interval between(LocalDateTime start, LocalDateTime end) {
    long micros = Math.subtractExact(Dates.toMicros(end), Dates.toMicros(start));
    return new Interval(0, (int) (micros / Dates.MICROS_PER_DAY), micros % Dates.MICROS_PER_DAY);
  }

  /** Multiplies or divides each part. Fractions of months become days, and those of days time. */
  static Interval scale(Interval interval, Arithmetic.Operator operator, double factor) {
    double months = Doubles.apply(operator, interval.months(), factor);
    double days = Doubles.apply(operator, interval.days(), factor);
    double spilledDays = toSixPlaces((months - whole(months)) * Interval.DAYS_PER_MONTH);
    double seconds =
        toSixPlaces((days - whole(days) + spilledDays - whole(spilledDays)) * SECONDS_PER_DAY);
    int carriedDays = whole(seconds / SECONDS_PER_DAY);
    double micros =
        Doubles.apply(operator, (double) interval.micros(), factor)
            + (seconds - carriedDays * SECONDS_PER_DAY) * Dates.MICROS_PER_SECOND;
    return new Interval(
        whole(months),
        Math.addExact(whole(days), whole(spilledDays) + carriedDays),
        Integers.fromDouble(micros, DataType.INTERVAL));
  }

  private static int whole(double value) {
    if (Double.isNaN(value) || Math.abs(value) > Integer.MAX_VALUE) {
      throw Failures.outOfRange(DataType.INTERVAL);
    }
    return (int) value;
  }

  private static double toSixPlaces(double value) {
    return Math.rint(value * 1e6) / 1e6;
  }
}
