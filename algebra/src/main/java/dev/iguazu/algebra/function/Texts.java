package dev.iguazu.algebra.function;

import dev.iguazu.algebra.EvaluationException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Operations on text. Lengths count code points, and positions start at 1. */
public final class Texts {
  /** So that a short call cannot fill the heap. */
  private static final int MAX_LENGTH = 1 << 26;

  private Texts() {}

  public static void checkLength(double length) {
    if (length > MAX_LENGTH) {
      throw new EvaluationException("a computed text has at most " + MAX_LENGTH + " characters");
    }
  }

  static long length(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Joins values as PostgreSQL prints them, which for a boolean is one letter. */
  static String join(String separator, Stream<Object> values) {
    StringJoiner joined = new StringJoiner(separator);
    values.forEach(value -> {
      joined.add(value instanceof Boolean truth ? (truth ? "t" : "f") : Values.format(value));
      checkLength(joined.length());
    });
    return joined.toString();
  }

  static String mapCharacters(String text, IntUnaryOperator mapping) {
    StringBuilder mapped = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      mapped.appendCodePoint(mapping.applyAsInt(text.codePointAt(at)));
    }
    return mapped.toString();
  }

  /** Places before the first character count toward the length. */
  static long substring(byte[] text, int from, int to, long start, long count) {
    if (count < 0) {
      throw new EvaluationException("negative substring length not allowed");
    }
    long end = start > 0 && start + count < 0 ? Long.MAX_VALUE : start + count;
    int first = skip(text, from, to, Math.max(start, 1) - 1);
    return Builtin.OnBytes.part(
        first, skip(text, first, to, Math.max(end, 1) - Math.max(start, 1)));
  }

  private static int skip(byte[] text, int from, int to, long characters) {
    int at = from;
    for (long left = characters; left > 0 && at < to; left--) {
      do {
        at++;
      } while (at < to && isContinuation(text[at]));
    }
    return at;
  }

  /** Whether a byte of UTF-8 is not the first of its character. */
  static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  /** A negative count says how many characters to leave out. */
  static String left(String text, long count) {
    return text.substring(0, offset(text, count < 0 ? length(text) + count : count));
  }

  static String right(String text, long count) {
    return text.substring(
        offset(text, count < 0 ? -Math.max(count, -Long.MAX_VALUE) : length(text) - count));
  }

  private static int offset(String text, long characters) {
    int length = (int) length(text);
    int within = Math.clamp(characters, 0, length);
    return length == text.length() ? within : text.offsetByCodePoints(0, within);
  }

  static String trimStart(String text, String characters) {
    int start = 0;
    while (start < text.length() && characters.indexOf(text.codePointAt(start)) >= 0) {
      start += Character.charCount(text.codePointAt(start));
    }
    return text.substring(start);
  }

  static String trimEnd(String text, String characters) {
    int end = text.length();
    while (end > 0 && characters.indexOf(text.codePointBefore(end)) >= 0) {
      end -= Character.charCount(text.codePointBefore(end));
    }
    return text.substring(0, end);
  }

  static String replace(String text, String target, String replacement) {
    return join(replacement, split(text, target).stream().map(Object.class::cast));
  }

  static long position(String text, String part) {
    int at = text.indexOf(part);
    return at < 0 ? 0 : text.codePointCount(0, at) + 1L;
  }

  /** A text that is too long is cut at its end, whichever side is padded. */
  static String pad(String text, long width, String filler, boolean atStart) {
    long missing = Math.max(width, 0) - length(text);
    if (missing <= 0 || filler.isEmpty()) {
      return left(text, Math.max(width, 0));
    }
    String padding = left(repeat(filler, Math.ceilDiv(missing, length(filler))), missing);
    return atStart ? padding + text : text + padding;
  }

  static String repeat(String text, long times) {
    checkLength((double) text.length() * (double) times);
    return text.repeat(Math.clamp(times, 0, MAX_LENGTH));
  }

  /** A negative position counts from the end. */
  static String splitPart(String text, String delimiter, long position) {
    if (position == 0) {
      throw new EvaluationException("field position must not be zero");
    }
    List<String> parts = split(text, delimiter);
    long index = position > 0 ? position - 1 : parts.size() + position;
    return index >= 0 && index < parts.size() ? parts.get((int) index) : "";
  }

  private static List<String> split(String text, String delimiter) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int end = delimiter.isEmpty() ? -1 : text.indexOf(delimiter);
    while (end >= 0) {
      parts.add(text.substring(start, end));
      start = end + delimiter.length();
      end = text.indexOf(delimiter, start);
    }
    parts.add(text.substring(start));
    return parts;
  }
}
