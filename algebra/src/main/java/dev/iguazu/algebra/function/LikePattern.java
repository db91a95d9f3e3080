package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.function.Texts.isContinuation;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.EvaluationException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A LIKE pattern that matches UTF-8 bytes. It is a list of segments, the parts between its percent
 * signs. Each matches a fixed number of characters, so the leftmost place for one is always the
 * best and no choice is ever undone: time is at most the product of the two lengths.
 */
public final class LikePattern {
  /** Stands for an underscore in a segment. No UTF-8 text holds this byte. */
  private static final byte ANY_CHARACTER = (byte) 0xFF;

  private static final int NO_MATCH = -1;

  private static final long EACH_BYTE = 0x0101010101010101L;
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[][] segments;
  private final boolean hasUnderscore;
  private final int charactersInLast;

  /** Compiles a pattern, with an empty {@code escape} for none. */
  public LikePattern(String pattern, String escape) {
    byte[] bytes = pattern.getBytes(UTF_8);
    byte[] escapeBytes = escape.getBytes(UTF_8);
    List<byte[]> parts = new ArrayList<>();
    byte[] segment = new byte[bytes.length];
    int length = 0;
    int at = 0;
    while (at < bytes.length) {
      int escaped = escape.isEmpty() ? NO_MATCH : matchAt(escapeBytes, bytes, at, bytes.length);
      if (escaped == bytes.length) {
        throw new EvaluationException("LIKE pattern must not end with escape character");
      } else if (escaped != NO_MATCH) {
        at = escaped;
        segment[length++] = bytes[at];
      } else if (bytes[at] == '%') {
        parts.add(Arrays.copyOf(segment, length));
        length = 0;
      } else {
        segment[length++] = bytes[at] == '_' ? ANY_CHARACTER : bytes[at];
      }
      at++;
    }
    parts.add(Arrays.copyOf(segment, length));
    this.segments = parts.toArray(new byte[0][]);
    this.hasUnderscore = pattern.indexOf('_') >= 0;
    this.charactersInLast = countCharacters(parts.getLast());
  }

  public boolean matches(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return matches(bytes, 0, bytes.length);
  }

  public boolean matches(byte[] text, int from, int to) {
    int last = segments.length - 1;
    int at = matchAt(segments[0], text, from, to);
    if (last == 0) {
      return at == to;
    }
    for (int i = 1; i < last && at != NO_MATCH; i++) {
      at = find(segments[i], text, at, to);
    }
    return at != NO_MATCH && endsWithLastSegment(text, at, to);
  }

  private boolean endsWithLastSegment(byte[] text, int from, int to) {
    int start = to;
    for (int missing = charactersInLast; missing > 0; ) {
      if (--start < from) {
        return false;
      }
      missing -= isContinuation(text[start]) ? 0 : 1;
    }
    return matchAt(segments[segments.length - 1], text, start, to) == to;
  }

  /** Returns the end of the segment's leftmost match. */
  private int find(byte[] segment, byte[] text, int from, int to) {
    if (segment.length == 0) {
      return from;
    }
    byte first = segment[0];
    int last = segment.length - 1;
    int start = from;
    if (!hasUnderscore) {
      // Eight places at a time are tested for the first and the last byte.
      long firsts = EACH_BYTE * (first & 0xFF);
      long lasts = EACH_BYTE * (segment[last] & 0xFF);
      for (int end = Math.min(to, text.length - Long.BYTES + 1) - last;
          start < end;
          start += Long.BYTES) {
        long misses =
            ((long) WORDS.get(text, start) ^ firsts)
                | ((long) WORDS.get(text, start + last) ^ lasts);
        for (long hits = (misses - EACH_BYTE) & ~misses & (EACH_BYTE << 7);
            hits != 0;
            hits &= hits - 1) {
          int place = start + Long.numberOfTrailingZeros(hits) / Byte.SIZE;
          if (place < to && matchAt(segment, text, place, to) != NO_MATCH) {
            return place + segment.length;
          }
        }
      }
    }
    for (; start <= to - segment.length; start++) {
      if (first == ANY_CHARACTER ? !isContinuation(text[start]) : text[start] == first) {
        int end = matchAt(segment, text, start, to);
        if (end != NO_MATCH) {
          return end;
        }
      }
    }
    return NO_MATCH;
  }

  /** Returns the end of the segment's match that starts at {@code from}. */
  private static int matchAt(byte[] segment, byte[] text, int from, int to) {
    int at = from;
    for (byte expected : segment) {
      if (at == to || (expected != ANY_CHARACTER && text[at] != expected)) {
        return NO_MATCH;
      }
      at++;
      while (expected == ANY_CHARACTER && at < to && isContinuation(text[at])) {
        at++;
      }
    }
    return at;
  }

  private static int countCharacters(byte[] segment) {
    int count = 0;
    for (byte b : segment) {
      count += isContinuation(b) ? 0 : 1;
    }
    return count;
  }
}
