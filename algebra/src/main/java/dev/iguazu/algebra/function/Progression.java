package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code generate_series(start, stop, step)}, as two functions.
 *
 * @param length takes the three, and gives the number of values
 * @param element also takes a position from 1, and gives the value there, or NULL past the end
 */
public record Progression(Builtin length, Builtin element) {
  public static final Progression OF_INTEGERS =
      of(DataType.BIGINT, DataType.BIGINT, Progression::countIntegers, Progression::integerAt);
  public static final Progression OF_TIMESTAMPS =
      of(
          DataType.TIMESTAMP,
          DataType.INTERVAL,
          Progression::countTimestamps,
          Progression::timestampAt);

  /**
   * Such steps cannot be multiplied: two months take January 31 by way of February 28 to March 28.
   */
  private static final int MAX_STEPS_WITH_MONTHS = 10_000;

  private static Progression of(
      DataType value, DataType step, Builtin.OnValues length, Builtin.OnValues element) {
    return new Progression(
        Builtin.onValues("series_length", DataType.BIGINT, length, value, value, step),
        Builtin.onValues("series_element", value, element, value, value, step, DataType.BIGINT));
  }

  /** Returns the error for a series that would never move. */
  public static EvaluationException zeroStep() {
    return new EvaluationException("step size cannot equal zero");
  }

  private static long countIntegers(Arguments a) {
    return count(a.integer(0), a.integer(1), a.integer(2));
  }

  private static @Nullable Long integerAt(Arguments a) {
    return at(a.integer(0), a.integer(1), a.integer(2), a.integer(3));
  }

  private static long countTimestamps(Arguments a) {
    if (a.interval(2).months() == 0) {
      return count(
          Dates.toMicros(a.timestamp(0)), Dates.toMicros(a.timestamp(1)), a.interval(2).span());
    }
    long count = walk(a).limit(MAX_STEPS_WITH_MONTHS + 1).count();
    if (count > MAX_STEPS_WITH_MONTHS) {
      throw new EvaluationException(
          "a series whose step has months or years has more than "
              + MAX_STEPS_WITH_MONTHS
              + " values");
    }
    return count;
  }

  private static @Nullable LocalDateTime timestampAt(Arguments a) {
    if (a.interval(2).months() != 0) {
      return walk(a).skip(a.integer(3) - 1).findFirst().orElse(null);
    }
    Long micros =
        at(
            Dates.toMicros(a.timestamp(0)),
            Dates.toMicros(a.timestamp(1)),
            a.interval(2).span(),
            a.integer(3));
    return micros == null ? null : Dates.toTimestamp(micros);
  }

  private static Stream<LocalDateTime> walk(Arguments a) {
    Interval step = a.interval(2);
    int direction = direction(step.span());
    return Stream.iterate(
        a.timestamp(0),
        time -> direction * Integer.signum(time.compareTo(a.timestamp(1))) <= 0,
        time -> Intervals.after(time, step));
  }

  private static long count(long start, long stop, long step) {
    if (direction(step) > 0 ? start > stop : start < stop) {
      return 0;
    }
    BigInteger distance = BigInteger.valueOf(stop).subtract(BigInteger.valueOf(start));
    return distance.divide(BigInteger.valueOf(step)).add(BigInteger.ONE).longValueExact();
  }

  /** The product may wrap round, but the sum lies between the ends and so is right. */
  private static @Nullable Long at(long start, long stop, long step, long position) {
    return position > count(start, stop, step) ? null : start + (position - 1) * step;
  }

  private static int direction(long step) {
    if (step == 0) {
      throw zeroStep();
    }
    return Long.signum(step);
  }
}
