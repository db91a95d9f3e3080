package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Locale;

/** The order, the text form and the long form of boxed values, which are never NULL here. */
public final class Values {
  private Values() {}

  /**
   * Compares two values whose types {@linkplain DataType#comparesDirectlyWith compare directly}.
   */
  public static int compare(Object a, Object b) {
    return switch (a) {
      case Long integer -> integer.compareTo((Long) b);
      case String text -> compareByCodePoint(text, (String) b);
      case BigDecimal decimal -> decimal.compareTo((BigDecimal) b);
      case Double real -> Long.compare(Doubles.orderKey(real), Doubles.orderKey((Double) b));
      case LocalDate date -> date.compareTo((LocalDate) b);
      case LocalDateTime timestamp -> timestamp.compareTo((LocalDateTime) b);
      case Interval interval -> Long.compare(interval.span(), ((Interval) b).span());
      default -> Boolean.compare((Boolean) a, (Boolean) b);
    };
  }

  private static int compareByCodePoint(String a, String b) {
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /** Returns what a cast to text gives. */
  public static String format(Object value) {
    return switch (value) {
      case BigDecimal decimal -> decimal.toPlainString();
      case Double real -> Doubles.format(real);
      case LocalDate date -> Dates.format(date);
      case LocalDateTime timestamp -> Dates.format(timestamp);
      case Interval interval -> IntervalText.format(interval);
      default -> value.toString();
    };
  }

  /** Returns what a cast from text gives. All types but text ignore surrounding white space. */
  public static Object parse(String text, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> parseBoolean(text);
      case SMALLINT, INTEGER, BIGINT -> Integers.parse(text, type);
      case DECIMAL -> Decimals.parse(text, type);
      case DOUBLE -> Doubles.parse(text);
      case TEXT -> text;
      case DATE -> LocalDate.ofEpochDay(Dates.parseDate(text));
      case TIMESTAMP -> Dates.toTimestamp(Dates.parseTimestamp(text));
      case INTERVAL -> IntervalText.parse(text);
    };
  }

  /**
   * Returns the long that stands for an integer, a boolean (0 or 1), a double (its bits), a date
   * (days) or a timestamp (microseconds).
   */
  public static long toLong(Object value) {
    return switch (value) {
      case Boolean truth -> truth ? 1 : 0;
      case Double real -> Double.doubleToRawLongBits(real);
      case LocalDate date -> date.toEpochDay();
      case LocalDateTime timestamp -> Dates.toMicros(timestamp);
      default -> (Long) value;
    };
  }

  /** Undoes {@link #toLong}, and reads a decimal as unscaled. */
  public static Object fromLong(long value, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> value != 0;
      case SMALLINT, INTEGER, BIGINT -> value;
      case DECIMAL -> BigDecimal.valueOf(value, type.scale());
      case DOUBLE -> Double.longBitsToDouble(value);
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Dates.toTimestamp(value);
      case TEXT, INTERVAL -> throw new IllegalArgumentException("a long is no " + type);
    };
  }

  public static boolean parseBoolean(String text) {
    return switch (text.trim().toLowerCase(Locale.ROOT)) {
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
      default -> throw Failures.invalidSyntax(text, DataType.BOOLEAN);
    };
  }
}
