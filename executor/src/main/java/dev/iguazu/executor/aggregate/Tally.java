package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;

/** Counts rows, or only those with a NULL. */
final class Tally implements Accumulator {
  private final boolean onlyNulls;
  private long[] counts = new long[0];
  private int groupCount;

  Tally(boolean onlyNulls) {
    this.onlyNulls = onlyNulls;
  }

  long count(int group) {
    return counts[group];
  }

  @Override
  public void reserve(int groupCount) {
    counts = Capacity.atLeast(counts, groupCount);
  }

  @Override
  public void grow(int groupCount) {
    this.groupCount = groupCount;
    counts = Capacity.atLeast(counts, groupCount);
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    int count = values.size();
    if (onlyNulls) {
      for (int i = 0; values.mayHaveNulls() && i < count; i++) {
        counts[groups[i]] += values.isNull(i) ? 1 : 0;
      }
    } else if (groupCount == 1) {
      counts[0] += count;
    } else {
      for (int i = 0; i < count; i++) {
        counts[groups[i]]++;
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    long[] otherCounts = ((Tally) other).counts;
    for (int i = 0; i < count; i++) {
      counts[groups[i]] += otherCounts[otherGroups[i]];
    }
  }
}
