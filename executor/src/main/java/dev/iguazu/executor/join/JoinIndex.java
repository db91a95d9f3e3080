package dev.iguazu.executor.join;

import dev.iguazu.executor.vector.Vector;

/** Finds the right rows that may match each left row. Any number of threads may use it. */
interface JoinIndex {
  /** Returns the right input's row numbers, so arranged that a left row's candidates are a run. */
  int[] rows();

  /** Finds a run for each of the first {@code count} left rows that has one. */
  void find(Vector[] keys, int count, Runs runs);

  /** Returns a number that no run is longer than. */
  int longestRun();
}
