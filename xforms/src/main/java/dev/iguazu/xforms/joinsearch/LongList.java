package dev.iguazu.xforms.joinsearch;

import java.util.Arrays;

/** A list for the innermost loops, which read and write its array directly. */
final class LongList {
  long[] values = new long[16];
  int size;

  void add(long value) {
    reserve(1)[size++] = value;
  }

  /** Makes room for so many more, and returns the array. */
  long[] reserve(int more) {
    if (size + more > values.length) {
      values = Arrays.copyOf(values, Math.max(size + more, 2 * values.length));
    }
    return values;
  }
}
