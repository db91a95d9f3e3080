package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import java.time.DateTimeException;
import java.time.LocalDate;

/**
 * Reads {@code yyyy-m-d[( |T)h:m[:s[.fraction]][Z|+00[:00]]]} in one pass, since file readers do so
 * for each row. Any zone but UTC is refused, as dropping it would misread the text.
 */
final class IsoDateTime {
  private final String text;
  private final DataType type;
  private final long day;
  private final long microsOfDay;
  private int position;

  IsoDateTime(String text, DataType type) {
    this.text = text.trim();
    this.type = type;
    this.day = readDay();
    this.microsOfDay = accept(" ") || accept("T") ? readTime() : 0;
    if (position < this.text.length()) {
      throw Failures.invalidSyntax(text, type);
    }
  }

  long day() {
    return day;
  }

  long microsOfDay() {
    return microsOfDay;
  }

  private long readDay() {
    int year = readNumber(4, 5);
    int month = readField("-");
    int dayOfMonth = readField("-");
    if (year == 0) {
      throw Failures.outOfRange(text, type);
    }
    try {
      return LocalDate.of(year, month, dayOfMonth).toEpochDay();
    } catch (DateTimeException noSuchDay) {
      throw Failures.outOfRange(text, type);
    }
  }

  private long readTime() {
    int hour = readNumber(1, 2);
    int minute = readField(":");
    int second = 0;
    long fraction = 0;
    if (accept(":")) {
      second = readNumber(1, 2);
      fraction = accept(".") ? readFraction() : 0;
    }
    if (!accept("Z") && accept("+00")) {
      accept(":00");
    }
    long micros = ((hour * 60L + minute) * 60 + second) * Dates.MICROS_PER_SECOND + fraction;
    // A leap second and 24:00:00 roll over.
    if (minute > 59 || second > 60 || micros > Dates.MICROS_PER_DAY) {
      throw Failures.outOfRange(text, type);
    }
    return micros;
  }

  /** Returns the nearest number of microseconds, the even one in a tie. */
  private long readFraction() {
    int end = Numerals.skipDigits(text, position);
    double digits = 0;
    double unit = 1;
    for (int i = position; i < Math.min(end, position + 15); i++) {
      digits = digits * 10 + (text.charAt(i) - '0');
      unit *= 10;
    }
    position = end;
    return (long) Math.rint(digits / unit * Dates.MICROS_PER_SECOND);
  }

  private int readField(String separator) {
    if (!accept(separator)) {
      throw Failures.invalidSyntax(text, type);
    }
    return readNumber(1, 2);
  }

  private int readNumber(int minDigits, int maxDigits) {
    int end = Numerals.skipDigits(text, position);
    if (end - position < minDigits || end - position > maxDigits) {
      throw Failures.invalidSyntax(text, type);
    }
    int value = 0;
    while (position < end) {
      value = value * 10 + (text.charAt(position++) - '0');
    }
    return value;
  }

  private boolean accept(String expected) {
    boolean found = text.startsWith(expected, position);
    position += found ? expected.length() : 0;
    return found;
  }
}
