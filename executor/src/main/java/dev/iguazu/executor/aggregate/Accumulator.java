package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Vector;

/** One running measure, for each of many groups. */
interface Accumulator {
  /** Adds groups of no rows, until there are so many. */
  void grow(int groupCount);

  /** Adds row {@code i} of the arguments to group {@code groups[i]}. */
  void add(Vector[] arguments, int[] groups);

  /**
   * Adds group {@code otherGroups[i]} of a like accumulator to group {@code groups[i]}, as rows
   * that came before its own. Unless it holds rows, it may be that other one itself, and each step
   * then sees those before.
   */
  void merge(Accumulator other, int[] otherGroups, int[] groups, int count);

  /** Returns about the memory that it has for so many groups. */
  default long bytes(int groupCount) {
    return 2L * Long.BYTES * groupCount;
  }

  /** Hears that there may come to be so many groups. */
  default void reserve(int groupCount) {}
}
