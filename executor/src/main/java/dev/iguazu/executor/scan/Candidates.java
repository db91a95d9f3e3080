package dev.iguazu.executor.scan;

import dev.iguazu.executor.statistics.SampledRows;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that a scan has still to test, in order.
 *
 * @param list the row at each position, or null if a position is the row's own number
 * @param isReversed whether the positions are taken from the last to the first
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and as long as a table.
record Candidates(int @Nullable [] list, int from, int to, boolean isReversed) {
  private static final int SAMPLE_ROWS = 256;

  static Candidates all(int rows) {
    return new Candidates(null, 0, rows, false);
  }

  static Candidates of(int[] rows) {
    return new Candidates(rows, 0, rows.length, false);
  }

  static Candidates of(BitSet rows) {
    int[] list = new int[rows.cardinality()];
    for (int i = 0, row = -1; i < list.length; i++) {
      row = rows.nextSetBit(row + 1);
      list[i] = row;
    }
    return of(list);
  }

  int size() {
    return to - from;
  }

  boolean areConsecutive() {
    return list == null && !isReversed;
  }

  int rowAt(int position) {
    int place = isReversed ? to - 1 - (position - from) : position;
    return list == null ? place : list[place];
  }

  void copy(int position, int count, int[] rows) {
    if (list != null && !isReversed) {
      System.arraycopy(list, position, rows, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        rows[i] = rowAt(position + i);
      }
    }
  }

  /** Returns one of so many equal stretches, which together have all the rows in some order. */
  Candidates part(int part, int count) {
    return new Candidates(
        list,
        from + (int) ((long) size() * part / count),
        from + (int) (size() * (part + 1L) / count),
        false);
  }

  void read(ColumnSource column, Vector target) {
    if (areConsecutive()) {
      column.read(from, size(), target);
    } else {
      int[] rows = new int[size()];
      copy(from, rows.length, rows);
      column.gather(0, rows, rows.length, target);
    }
  }

  BitSet asSet() {
    BitSet rows = new BitSet();
    for (int position = from; position < to; position++) {
      rows.set(rowAt(position));
    }
    return rows;
  }

  /** Returns rows from all over. */
  int[] sample() {
    return Arrays.stream(SampledRows.spread(size(), SAMPLE_ROWS))
        .map(place -> rowAt(from + place))
        .toArray();
  }
}
