package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/** Dates as days, and timestamps as microseconds, since the start of 1970. */
public final class Dates {
  static final long MICROS_PER_SECOND = 1_000_000;
  static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
  static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
  static final long MICROS_PER_DAY = 86_400 * MICROS_PER_SECOND;
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private Dates() {}

  /** Reads a date such as 2024-02-29. A time of day may follow, and is dropped. */
  public static long parseDate(String text) {
    return new IsoDateTime(text, DataType.DATE).day();
  }

  /** Reads a timestamp such as 2024-02-29 13:05:00.25, in which the time is optional. */
  public static long parseTimestamp(String text) {
    IsoDateTime parsed = new IsoDateTime(text, DataType.TIMESTAMP);
    return startOfDay(parsed.day()) + parsed.microsOfDay();
  }

  public static long startOfDay(long day) {
    if (Math.abs(day) > Long.MAX_VALUE / MICROS_PER_DAY) {
      throw Failures.outOfRange(DataType.TIMESTAMP);
    }
    return day * MICROS_PER_DAY;
  }

  public static long dayOf(long micros) {
    return Math.floorDiv(micros, MICROS_PER_DAY);
  }

  public static long toMicros(LocalDateTime timestamp) {
    return ChronoUnit.MICROS.between(EPOCH, timestamp);
  }

  public static LocalDateTime toTimestamp(long micros) {
    return EPOCH.plus(micros, ChronoUnit.MICROS);
  }

  static String format(LocalDate date) {
    return format(date, "");
  }

  static String format(LocalDateTime timestamp) {
    LocalTime time = timestamp.toLocalTime();
    return format(timestamp.toLocalDate(), " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time));
  }

  private static String format(LocalDate date, String time) {
    int year = date.getYear();
    return padded(year > 0 ? year : 1 - year, 4)
        + ("-" + padded(date.getMonthValue(), 2) + "-" + padded(date.getDayOfMonth(), 2))
        + (year > 0 ? time : time + " BC");
  }

  private static String padded(int value, int width) {
    String digits = Integer.toString(value);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
