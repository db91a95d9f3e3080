package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.function.Dates.MICROS_PER_DAY;
import static dev.iguazu.algebra.function.Dates.MICROS_PER_HOUR;
import static dev.iguazu.algebra.function.Dates.MICROS_PER_MINUTE;
import static dev.iguazu.algebra.function.Dates.MICROS_PER_SECOND;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;

/** EXTRACT and DATE_TRUNC, with an overload for each field. A field with a scale is unscaled. */
final class TimeFields {
  private static final DataType WHOLE = DataType.decimal(10, 0);
  private static final DataType EPOCH_SECONDS = DataType.decimal(20, 6);
  private static final long MICROS_PER_YEAR = 365 * MICROS_PER_DAY + MICROS_PER_DAY / 4;

  private final List<Builtin> functions = new ArrayList<>();

  private TimeFields() {}

  static List<Builtin> functions() {
    TimeFields fields = new TimeFields();
    fields.addExtractions();
    fields.addTruncations();
    return fields.functions;
  }

  private void addExtractions() {
    ofDate("millennium", date -> period(date.getYear(), 1000));
    ofDate("century", date -> period(date.getYear(), 100));
    ofDate("decade", date -> Math.floorDiv(date.getYear(), 10));
    ofDate("year", date -> period(date.getYear(), 1));
    ofDate("isoyear", date -> period(date.get(IsoFields.WEEK_BASED_YEAR), 1));
    ofDate("quarter", date -> (date.getMonthValue() + 2) / 3);
    ofDate("month", LocalDate::getMonthValue);
    ofDate("week", date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    ofDate("day", LocalDate::getDayOfMonth);
    ofDate("doy", LocalDate::getDayOfYear);
    ofDate("dow", date -> date.getDayOfWeek().getValue() % 7);
    ofDate("isodow", date -> date.getDayOfWeek().getValue());
    ofClock("hour", WHOLE, micros -> micros / MICROS_PER_HOUR);
    ofClock("minute", WHOLE, micros -> micros / MICROS_PER_MINUTE % 60);
    ofClock("second", DataType.decimal(8, 6), micros -> micros % MICROS_PER_MINUTE);
    ofClock("millisecond", DataType.decimal(8, 3), micros -> micros % MICROS_PER_MINUTE);
    ofClock("microsecond", WHOLE, micros -> micros % MICROS_PER_MINUTE);
    extract("epoch", DataType.DATE, DataType.decimal(15, 0), day -> day * 86_400);
    extract("epoch", DataType.TIMESTAMP, EPOCH_SECONDS, micros -> micros);
    ofInterval("epoch", EPOCH_SECONDS, TimeFields::epochMicros);
    ofInterval("year", WHOLE, interval -> interval.months() / 12);
    ofInterval("month", WHOLE, interval -> interval.months() % 12);
    ofInterval("day", WHOLE, Interval::days);
  }

  private void addTruncations() {
    truncateDate("millennium", date -> firstOfPeriod(date, 1000, 1));
    truncateDate("century", date -> firstOfPeriod(date, 100, 1));
    truncateDate("decade", date -> firstOfPeriod(date, 10, 0));
    truncateDate("year", date -> date.withDayOfYear(1));
    truncateDate("quarter", date -> date.with(IsoFields.DAY_OF_QUARTER, 1));
    truncateDate("month", date -> date.withDayOfMonth(1));
    truncateDate("week", date -> date.with(DayOfWeek.MONDAY));
    truncateClock("day", MICROS_PER_DAY);
    truncateClock("hour", MICROS_PER_HOUR);
    truncateClock("minute", MICROS_PER_MINUTE);
    truncateClock("second", MICROS_PER_SECOND);
    truncateClock("millisecond", 1000);
    truncateClock("microsecond", 1);
  }

  /** Numbers periods from 1 and, before our era, from -1. */
  private static long period(int year, int length) {
    int number = Math.ceilDiv(year, length);
    return number > 0 ? number : number - 1L;
  }

  private static LocalDate firstOfPeriod(LocalDate date, int years, int firstYear) {
    return LocalDate.of(date.getYear() - Math.floorMod(date.getYear() - firstYear, years), 1, 1);
  }

  /** A whole year has 365.25 days here, not twelve times 30. */
  private static long epochMicros(Interval interval) {
    long surplus = MICROS_PER_YEAR - 12 * Interval.DAYS_PER_MONTH * MICROS_PER_DAY;
    return Math.addExact(interval.span(), Math.multiplyExact(surplus, interval.months() / 12));
  }

  private void ofDate(String field, ToLongFunction<LocalDate> part) {
    extract(field, DataType.DATE, WHOLE, day -> part.applyAsLong(LocalDate.ofEpochDay(day)));
    extract(field, DataType.TIMESTAMP, WHOLE, micros -> part.applyAsLong(dateOf(micros)));
  }

  private void ofClock(String field, DataType result, LongUnaryOperator part) {
    extract(
        field,
        DataType.TIMESTAMP,
        result,
        micros -> part.applyAsLong(Math.floorMod(micros, MICROS_PER_DAY)));
    ofInterval(field, result, interval -> part.applyAsLong(interval.micros()));
  }

  private void ofInterval(String field, DataType result, ToLongFunction<Interval> part) {
    Builtin.OnValues body = a -> Values.fromLong(part.applyAsLong(a.interval(0)), result);
    functions.add(Builtin.onValues("extract", result, body, DataType.INTERVAL).forField(field));
  }

  private void extract(String field, DataType source, DataType result, LongUnaryOperator part) {
    functions.add(
        Builtin.onLongs("extract", result, (x, unused) -> part.applyAsLong(x), source)
            .forField(field));
  }

  private void truncateDate(String field, UnaryOperator<LocalDate> start) {
    truncate(field, micros -> Dates.startOfDay(start.apply(dateOf(micros)).toEpochDay()));
  }

  private void truncateClock(String field, long unit) {
    truncate(field, micros -> Math.subtractExact(micros, Math.floorMod(micros, unit)));
  }

  private void truncate(String field, LongUnaryOperator start) {
    Builtin.OnLongs body = (micros, unused) -> start.applyAsLong(micros);
    functions.add(
        Builtin.onLongs("date_trunc", DataType.TIMESTAMP, body, DataType.TIMESTAMP)
            .forField(field));
  }

  private static LocalDate dateOf(long micros) {
    return LocalDate.ofEpochDay(Dates.dayOf(micros));
  }
}
