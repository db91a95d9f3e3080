package dev.iguazu.executor.sort;

import java.util.Arrays;

/** Sorts row numbers on one thread. Prefixes move with them, so few comparisons read the rows. */
final class MergeSort {
  private static final int INSERTION_ROWS = 16;

  private final RowOrder order;
  private final int[] rows;
  private final long[] prefixes;
  private final int[] spareRows;
  private final long[] sparePrefixes;

  private MergeSort(RowOrder order, int[] rows) {
    this.order = order;
    this.rows = rows;
    this.prefixes = new long[rows.length];
    Arrays.setAll(prefixes, i -> order.prefix(rows[i]));
    this.spareRows = new int[rows.length / 2];
    this.sparePrefixes = new long[rows.length / 2];
  }

  /** Sorts an array in place, and returns it. */
  static int[] sort(RowOrder order, int[] rows) {
    new MergeSort(order, rows).sort(0, rows.length);
    return rows;
  }

  private void sort(int from, int to) {
    if (to - from <= INSERTION_ROWS) {
      insertionSort(from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    sort(from, middle);
    sort(middle, to);
    if (order.precedes(prefixes[middle], rows[middle], prefixes[middle - 1], rows[middle - 1])) {
      merge(from, middle, to);
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long prefix = prefixes[i];
      int row = rows[i];
      int at = i;
      for (; at > from && order.precedes(prefix, row, prefixes[at - 1], rows[at - 1]); at--) {
        prefixes[at] = prefixes[at - 1];
        rows[at] = rows[at - 1];
      }
      prefixes[at] = prefix;
      rows[at] = row;
    }
  }

  private void merge(int from, int middle, int to) {
    int leftCount = middle - from;
    System.arraycopy(rows, from, spareRows, 0, leftCount);
    System.arraycopy(prefixes, from, sparePrefixes, 0, leftCount);
    int left = 0;
    int right = middle;
    for (int at = from; left < leftCount; at++) {
      if (right < to
          && order.precedes(prefixes[right], rows[right], sparePrefixes[left], spareRows[left])) {
        prefixes[at] = prefixes[right];
        rows[at] = rows[right++];
      } else {
        prefixes[at] = sparePrefixes[left];
        rows[at] = spareRows[left++];
      }
    }
  }
}
