package dev.iguazu.executor.join;

import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.stream.IntStream;

/**
 * The index of a merge join: right rows that ascend on the keys, searched by left rows that do too.
 * It gallops, so a batch finds its place in logarithmic time and threads need share no cursor. With
 * no keys every row matches, which makes it the index of a nested-loop join.
 */
final class SortedIndex implements JoinIndex {
  private final Vector[] rightKeys;
  private final int[] strictKeys;
  private final int[] rows;

  SortedIndex(Vector[] rightKeys, int[] strictKeys, int size) {
    this.strictKeys = strictKeys;
    this.rightKeys = rightKeys;
    this.rows = IntStream.range(0, size).toArray();
  }

  @Override
  public int[] rows() {
    return rows;
  }

  @Override
  public int longestRun() {
    return rows.length;
  }

  @Override
  public void find(Vector[] keys, int count, Runs runs) {
    runs.size = 0;
    int start = 0;
    int end = 0;
    for (int row = 0; row < count; row++) {
      if (hasStrictNull(keys, row)) {
        continue;
      }
      if (start == end || compare(start, keys, row) != 0) {
        start = gallop(end, keys, row, 0);
        end = gallop(start, keys, row, 1);
      }
      if (start < end) {
        runs.leftRows[runs.size] = row;
        runs.starts[runs.size] = start;
        runs.ends[runs.size++] = end;
      }
    }
  }

  private boolean hasStrictNull(Vector[] keys, int row) {
    for (int key : strictKeys) {
      if (keys[key].isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the first right row from a given one that compares as at least {@code sign}. */
  private int gallop(int from, Vector[] keys, int row, int sign) {
    int low = from;
    int high = from;
    for (long step = 1; high < rows.length && compare(high, keys, row) < sign; step *= 2) {
      low = high + 1;
      high = (int) Math.min(high + step, rows.length);
    }
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(middle, keys, row) < sign) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private int compare(int rightRow, Vector[] keys, int row) {
    return Keys.compare(rightKeys, rightRow, keys, row);
  }
}
