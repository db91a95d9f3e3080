package dev.iguazu.executor.sort;

import java.util.Arrays;

/**
 * Sorts ascending row numbers by their {@link SortWords}, stably and on one thread. It splits on
 * the highest bits in which a stretch differs, and leaves what the words cannot decide to
 * comparisons.
 */
final class RadixSort {
  private static final int INSERTION_ROWS = 24;
  private static final int MOST_DIGIT_BITS = 10;

  private final SortWords words;
  private final RowOrder order;
  private final int[] rows;
  private final long[] keys;
  private final int[] spareRows;
  private final long[] spareKeys;

  private RadixSort(SortWords words, RowOrder order, int[] rows) {
    this.words = words;
    this.order = order;
    this.rows = rows;
    this.keys = new long[rows.length];
    this.spareRows = new int[rows.length];
    this.spareKeys = new long[rows.length];
  }

  static void sort(SortWords words, RowOrder order, int[] rows) {
    new RadixSort(words, order, rows).sortFromWord(0, 0, rows.length);
  }

  private void sortFromWord(int word, int from, int to) {
    if (word == words.words.length) {
      int[] ties = MergeSort.sort(order, Arrays.copyOfRange(rows, from, to));
      System.arraycopy(ties, 0, rows, from, ties.length);
      return;
    }
    long[] all = words.words[word];
    for (int i = from; i < to; i++) {
      keys[i] = all[rows[i]];
    }
    sortKeys(from, to);
    if (word + 1 == words.words.length && words.isExact) {
      return;
    }
    for (int start = from, end = from + 1; end <= to; end++) {
      if (end == to || keys[end] != keys[start]) {
        if (end - start > 1) {
          sortFromWord(word + 1, start, end);
        }
        start = end;
      }
    }
  }

  private void sortKeys(int from, int to) {
    if (to - from <= INSERTION_ROWS) {
      insertionSort(from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= keys[i] ^ keys[from];
    }
    int top = Long.SIZE - Long.numberOfLeadingZeros(differing);
    int bits =
        Math.min(
            top,
            Math.min(MOST_DIGIT_BITS, Integer.SIZE - 2 - Integer.numberOfLeadingZeros(to - from)));
    if (bits > 0) {
      int start = from;
      for (int end : split(from, to, top - bits, (1 << bits) - 1)) {
        if (end - start > 1) {
          sortKeys(start, end);
        }
        start = end;
      }
    }
  }

  /** Sorts by one digit, and returns where the rows of each value end. */
  private int[] split(int from, int to, int shift, int mask) {
    int[] next = new int[mask + 1];
    for (int i = from; i < to; i++) {
      next[(int) (keys[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = from; digit <= mask; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) (keys[i] >>> shift) & mask]++;
      spareKeys[place] = keys[i];
      spareRows[place] = rows[i];
    }
    System.arraycopy(spareKeys, from, keys, from, to - from);
    System.arraycopy(spareRows, from, rows, from, to - from);
    return next;
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int row = rows[i];
      int at = i;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        rows[at] = rows[at - 1];
      }
      keys[at] = key;
      rows[at] = row;
    }
  }
}
