package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.Interval;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes intervals such as {@code 1 year 2 mons -3 days 04:05:06.5}. */
final class IntervalText {
  private static final int MAX_LENGTH = 256;
  private static final Pattern PART =
      Pattern.compile(
          "\\s*([+-]?)\\s*(?:(\\d+):([0-5]?\\d)(?::([0-5]?\\d(?:\\.\\d*)?))?(?![\\d.:])"
              + "|(\\d+)-(1[01]|0?\\d)(?![\\d.:])|(\\d+\\.?\\d*|\\.\\d+)\\s*([a-z]*))");
  private static final BigDecimal MICROS_PER_DAY = BigDecimal.valueOf(Dates.MICROS_PER_DAY);

  private final String text;
  private BigDecimal months = BigDecimal.ZERO;
  private BigDecimal days = BigDecimal.ZERO;
  private BigDecimal micros = BigDecimal.ZERO;

  private IntervalText(String text) {
    this.text = text;
  }

  static Interval parse(String text) {
    try {
      return new IntervalText(text).read();
    } catch (ArithmeticException overflow) {
      throw Failures.outOfRange(text, DataType.INTERVAL);
    }
  }

  private Interval read() {
    String all = text.trim().toLowerCase(Locale.ROOT);
    boolean ago = all.endsWith(" ago");
    String parts = all.substring(all.startsWith("@") ? 1 : 0, all.length() - (ago ? 4 : 0)).trim();
    Matcher part = PART.matcher(parts);
    int at = 0;
    do {
      if (parts.length() > MAX_LENGTH || !part.region(at, parts.length()).lookingAt()) {
        throw Failures.invalidSyntax(text, DataType.INTERVAL);
      }
      at = part.end();
      addPart(part, parts.substring(at));
    } while (at < parts.length());
    Interval interval =
        new Interval(
            months.intValueExact(),
            days.intValueExact(),
            micros.setScale(0, RoundingMode.HALF_EVEN).longValueExact());
    return ago ? Intervals.negate(interval) : interval;
  }

  private void addPart(Matcher part, String rest) {
    String sign = part.group(1);
    if (part.group(2) != null) {
      add(sign + part.group(2), "hour");
      add(sign + part.group(3), "minute");
      add(sign + Objects.requireNonNullElse(part.group(4), "0"), "second");
    } else if (part.group(5) != null) {
      add(sign + part.group(5), "year");
      add(sign + part.group(6), "month");
    } else if (!part.group(8).isEmpty()) {
      add(sign + part.group(7), part.group(8));
    } else if (rest.isEmpty() || rest.matches("[+-]?\\d+:.*")) {
      add(sign + part.group(7), rest.isEmpty() ? "second" : "day");
    } else {
      throw Failures.invalidSyntax(text, DataType.INTERVAL);
    }
  }

  private void add(String number, String unit) {
    BigDecimal amount = new BigDecimal(number);
    switch (unitNamed(unit)) {
      case "millennium" -> addYears(times(amount, 1000));
      case "century" -> addYears(times(amount, 100));
      case "decade" -> addYears(times(amount, 10));
      case "year" -> addYears(amount);
      case "month" -> addMonths(amount);
      case "week" -> addDays(times(amount, 7));
      case "day" -> addDays(amount);
      case "hour" -> micros = micros.add(times(amount, Dates.MICROS_PER_HOUR));
      case "minute" -> micros = micros.add(times(amount, Dates.MICROS_PER_MINUTE));
      case "second" -> micros = micros.add(times(amount, Dates.MICROS_PER_SECOND));
      case "millisecond" -> micros = micros.add(times(amount, 1000));
      case "microsecond" -> micros = micros.add(amount);
      default -> throw Failures.invalidSyntax(text, DataType.INTERVAL);
    }
  }

  /** Returns the full, singular name of a unit of time. */
  static String unitNamed(String name) {
    return switch (name) {
      case "millennia", "millenniums" -> "millennium";
      case "centuries" -> "century";
      case "decades" -> "decade";
      case "years", "yrs", "yr", "y" -> "year";
      case "months", "mons", "mon" -> "month";
      case "weeks", "w" -> "week";
      case "days", "d" -> "day";
      case "hours", "hrs", "hr", "h" -> "hour";
      case "minutes", "mins", "min", "m" -> "minute";
      case "seconds", "secs", "sec", "s" -> "second";
      case "milliseconds", "msecs", "msec", "ms" -> "millisecond";
      case "microseconds", "usecs", "usec", "us" -> "microsecond";
      default -> name;
    };
  }

  private void addYears(BigDecimal years) {
    addMonths(times(years, 12).setScale(0, RoundingMode.HALF_EVEN));
  }

  private void addMonths(BigDecimal amount) {
    BigDecimal whole = amount.setScale(0, RoundingMode.DOWN);
    months = months.add(whole);
    addDays(times(amount.subtract(whole), Interval.DAYS_PER_MONTH));
  }

  private void addDays(BigDecimal amount) {
    BigDecimal whole = amount.setScale(0, RoundingMode.DOWN);
    days = days.add(whole);
    micros = micros.add(amount.subtract(whole).multiply(MICROS_PER_DAY));
  }

  private static BigDecimal times(BigDecimal amount, long factor) {
    return amount.multiply(BigDecimal.valueOf(factor));
  }

  /** A positive part that follows a negative one shows its sign. */
  static String format(Interval interval) {
    StringJoiner parts = new StringJoiner(" ");
    int[] amounts = {interval.months() / 12, interval.months() % 12, interval.days()};
    String[] units = {" year", " mon", " day"};
    String plus = "";
    for (int i = 0; i < amounts.length; i++) {
      if (amounts[i] != 0) {
        parts.add(
            (amounts[i] > 0 ? plus : "") + amounts[i] + units[i] + (amounts[i] == 1 ? "" : "s"));
        plus = amounts[i] < 0 ? "+" : "";
      }
    }
    if (interval.micros() != 0 || parts.length() == 0) {
      parts.add((interval.micros() < 0 ? "-" : plus) + clock(interval.micros()));
    }
    return parts.toString();
  }

  private static String clock(long micros) {
    BigDecimal seconds = BigDecimal.valueOf(Math.abs(micros % Dates.MICROS_PER_MINUTE), 6);
    return String.format(
        Locale.ROOT,
        "%02d:%02d:%s%s",
        Math.abs(micros / Dates.MICROS_PER_HOUR),
        Math.abs(micros / Dates.MICROS_PER_MINUTE % 60),
        seconds.intValue() < 10 ? "0" : "",
        seconds.stripTrailingZeros().toPlainString());
  }
}
