package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Vector;

/** One running measure, for each of many groups. */
interface Accumulator {
  /** Adds groups of no rows, until there are so many. */
  void grow(int groupCount);

  /** Adds value {@code i} to group {@code groups[i]}. */
  void add(Vector values, int[] groups);

  /** Adds group {@code otherGroups[i]} of a like accumulator to group {@code groups[i]}. */
  void merge(Accumulator other, int[] otherGroups, int[] groups, int count);
}
