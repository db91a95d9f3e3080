package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.util.List;
import java.util.function.ToLongFunction;

/** Takes an interval apart into integers, and puts one together again. */
public final class IntervalParts {
  /** The months, the days and the microseconds. */
  public static final List<Builtin> ALL =
      List.of(
          part("months_of", DataType.INTEGER, Interval::months),
          part("days_of", DataType.INTEGER, Interval::days),
          part("microseconds_of", DataType.BIGINT, Interval::micros));

  /** The interval of three such parts. */
  public static final Builtin ASSEMBLED =
      Builtin.onValues(
          "interval_of",
          DataType.INTERVAL,
          a ->
              new Interval(
                  Math.toIntExact(a.integer(0)), Math.toIntExact(a.integer(1)), a.integer(2)),
          DataType.BIGINT,
          DataType.BIGINT,
          DataType.BIGINT);

  private IntervalParts() {}

  private static Builtin part(String name, DataType type, ToLongFunction<Interval> part) {
    return Builtin.onValues(name, type, a -> part.applyAsLong(a.interval(0)), DataType.INTERVAL);
  }
}
