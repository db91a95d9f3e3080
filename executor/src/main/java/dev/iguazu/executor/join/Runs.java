package dev.iguazu.executor.join;

import java.util.function.IntPredicate;

/** For some rows of a left batch, in order, a run of {@link JoinIndex#rows} that is not empty. */
final class Runs {
  final int[] leftRows;
  final int[] starts;
  final int[] ends;
  int size;

  Runs(int capacity) {
    leftRows = new int[capacity];
    starts = new int[capacity];
    ends = new int[capacity];
  }

  /** Drops the runs that are used up, and those of other left rows than the given. */
  void keep(IntPredicate isWanted) {
    int kept = 0;
    for (int run = 0; run < size; run++) {
      if (starts[run] < ends[run] && isWanted.test(leftRows[run])) {
        leftRows[kept] = leftRows[run];
        starts[kept] = starts[run];
        ends[kept++] = ends[run];
      }
    }
    size = kept;
  }
}
