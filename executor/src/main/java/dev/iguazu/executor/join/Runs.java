package dev.iguazu.executor.join;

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
}
