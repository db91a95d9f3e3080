package dev.iguazu.algebra.function;

/** SQL's syntax of numbers. The JDK's parsers also take hex, suffixes and other scripts' digits. */
final class Numerals {
  private Numerals() {}

  static boolean isInteger(String text) {
    return isIntegerFrom(text, 0);
  }

  /** Whether the text is digits with an optional sign, point and exponent. */
  static boolean isNumber(String text) {
    int start = skipSign(text, 0);
    int end = skipDigits(text, start);
    int digits = end - start;
    if (end < text.length() && text.charAt(end) == '.') {
      end = skipDigits(text, end + 1);
      digits = end - start - 1;
    }
    if (digits == 0 || end == text.length()) {
      return digits > 0;
    }
    return (text.charAt(end) == 'e' || text.charAt(end) == 'E') && isIntegerFrom(text, end + 1);
  }

  /** Whether a number has no digit but 0 before its exponent. */
  static boolean isZero(String number) {
    for (int i = 0; i < number.length() && !Character.isLetter(number.charAt(i)); i++) {
      if (number.charAt(i) >= '1' && number.charAt(i) <= '9') {
        return false;
      }
    }
    return true;
  }

  static int skipDigits(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  private static boolean isIntegerFrom(String text, int from) {
    int start = skipSign(text, from);
    return start < text.length() && skipDigits(text, start) == text.length();
  }

  private static int skipSign(String text, int at) {
    return at < text.length() && (text.charAt(at) == '-' || text.charAt(at) == '+') ? at + 1 : at;
  }
}
