package dev.iguazu.executor.scan;

import dev.iguazu.executor.vector.Vector;

/** Values that a {@link Sieve} lets through. Its loops have no branch on a value. */
sealed interface ValueSet permits ValueSet.Span, Bitmap, BloomFilter {
  /** Lists the positions of the vector's members, and returns their number. */
  int select(Vector values, int[] positions);

  /** Whether a member may lie between two longs of a column that compares as longs. */
  boolean mayMeet(long least, long greatest);

  /** The longs from one to another, for values that are less than 2<sup>63</sup> from both. */
  record Span(long min, long max) implements ValueSet {
    @Override
    public int select(Vector values, int[] positions) {
      long[] longs = values.values();
      int found = 0;
      for (int i = 0, count = values.size(); i < count; i++) {
        positions[found] = i;
        found += (int) (~((longs[i] - min) | (max - longs[i])) >>> 63);
      }
      return found;
    }

    @Override
    public boolean mayMeet(long least, long greatest) {
      return Math.max(least, min) <= Math.min(greatest, max);
    }
  }
}
