package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.function.Builtin.onLongs;
import static dev.iguazu.algebra.function.Builtin.onValues;
import static dev.iguazu.algebra.scalar.Arithmetic.Operator.DIVIDE;
import static dev.iguazu.algebra.scalar.Arithmetic.Operator.MULTIPLY;
import static dev.iguazu.algebra.type.DataType.BIGINT;
import static dev.iguazu.algebra.type.DataType.DATE;
import static dev.iguazu.algebra.type.DataType.DOUBLE;
import static dev.iguazu.algebra.type.DataType.INTEGER;
import static dev.iguazu.algebra.type.DataType.INTERVAL;
import static dev.iguazu.algebra.type.DataType.TIMESTAMP;

import dev.iguazu.algebra.Lists;
import java.time.LocalDate;
import java.util.List;

/** Operators on dates, timestamps and intervals. */
final class TimeFunctions {
  private static final long FIRST_DAY = LocalDate.of(-4713, 11, 24).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(5_874_897, 12, 31).toEpochDay();

  private TimeFunctions() {}

  static List<Builtin> all() {
    return Lists.concatenate(operators(), TimeFields.functions());
  }

  /** Quoted text is taken for the type of the other side if it can be, so those come first. */
  private static List<Builtin> operators() {
    return List.of(
        onValues(
            "+", INTERVAL, a -> Intervals.add(a.interval(0), a.interval(1)), INTERVAL, INTERVAL),
        onValues(
            "+",
            TIMESTAMP,
            a -> Intervals.after(a.timestamp(0), a.interval(1)),
            TIMESTAMP,
            INTERVAL),
        onValues(
            "+",
            TIMESTAMP,
            a -> Intervals.after(a.timestamp(1), a.interval(0)),
            INTERVAL,
            TIMESTAMP),
        onLongs("+", DATE, (day, days) -> date(Math.addExact(day, days)), DATE, BIGINT),
        onLongs("+", DATE, (days, day) -> date(Math.addExact(day, days)), BIGINT, DATE),
        onLongs("-", INTEGER, (end, start) -> Integers.checked(end - start, INTEGER), DATE, DATE),
        onValues(
            "-",
            INTERVAL,
            a -> Intervals.between(a.timestamp(1), a.timestamp(0)),
            TIMESTAMP,
            TIMESTAMP),
        onValues(
            "-",
            INTERVAL,
            a -> Intervals.add(a.interval(0), Intervals.negate(a.interval(1))),
            INTERVAL,
            INTERVAL),
        onValues(
            "-",
            TIMESTAMP,
            a -> Intervals.after(a.timestamp(0), Intervals.negate(a.interval(1))),
            TIMESTAMP,
            INTERVAL),
        onLongs("-", DATE, (day, days) -> date(Math.subtractExact(day, days)), DATE, BIGINT),
        onValues(
            "*",
            INTERVAL,
            a -> Intervals.scale(a.interval(0), MULTIPLY, a.real(1)),
            INTERVAL,
            DOUBLE),
        onValues(
            "*",
            INTERVAL,
            a -> Intervals.scale(a.interval(1), MULTIPLY, a.real(0)),
            DOUBLE,
            INTERVAL),
        onValues(
            "/",
            INTERVAL,
            a -> Intervals.scale(a.interval(0), DIVIDE, a.real(1)),
            INTERVAL,
            DOUBLE));
  }

  private static long date(long day) {
    if (day < FIRST_DAY || day > LAST_DAY) {
      throw Failures.outOfRange(DATE);
    }
    return day;
  }
}
