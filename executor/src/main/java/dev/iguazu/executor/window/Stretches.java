package dev.iguazu.executor.window;

import java.util.function.IntPredicate;

/** Rows cut into numbered stretches of equal keys: partitions, or the peers within them. */
final class Stretches {
  private final int[] stretchOfRow;

  /** Where each stretch starts, and then where the last ends. */
  private final int[] starts;

  Stretches(int size, IntPredicate differsFromRowBefore) {
    stretchOfRow = new int[size];
    starts = new int[size + 1];
    int count = 0;
    for (int row = 0; row < size; row++) {
      if (row == 0 || differsFromRowBefore.test(row)) {
        starts[count++] = row;
      }
      stretchOfRow[row] = count - 1;
    }
    starts[count] = size;
  }

  int numberAt(int row) {
    return stretchOfRow[row];
  }

  int startOfNumber(int stretch) {
    return starts[stretch];
  }

  int startAt(int row) {
    return starts[stretchOfRow[row]];
  }

  int endAt(int row) {
    return starts[stretchOfRow[row] + 1];
  }
}
