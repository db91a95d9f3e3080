package dev.iguazu.executor.scan;

import dev.iguazu.executor.vector.Vector;
import java.util.stream.LongStream;

/** Values that a {@link Sieve} lets through. Its loops have no branch on a value. */
sealed interface ValueSet permits ValueSet.Span, Bitmap, BloomFilter {
  /**
   * Lists the positions of the vector's members, and returns their number. It may overwrite the
   * vector.
   */
  int select(Vector values, int[] positions);

  /** Whether a member may lie between two longs of a column that compares as longs. */
  boolean mayMeet(long least, long greatest);

  /** The longs from one to another, for values that are less than 2<sup>63</sup> from both. */
  record Span(long min, long max) implements ValueSet {
    private static final long[] BITS =
        LongStream.range(0, Long.SIZE).map(bit -> 1L << bit).toArray();

    @Override
    public int select(Vector values, int[] positions) {
      long[] longs = values.values();
      int count = values.size();
      for (int i = 0; i < count; i++) {
        longs[i] = ~((longs[i] - min) | (max - longs[i])) >> 63;
      }
      int found = 0;
      // Verdicts are gathered into words by SIMD, and only members then cost a store.
      for (int start = 0; start < count; start += Long.SIZE) {
        long members = 0;
        for (int bit = 0, length = Math.min(Long.SIZE, count - start); bit < length; bit++) {
          members |= longs[start + bit] & BITS[bit];
        }
        for (; members != 0; members &= members - 1) {
          positions[found++] = start + Long.numberOfTrailingZeros(members);
        }
      }
      return found;
    }

    @Override
    public boolean mayMeet(long least, long greatest) {
      return Math.max(least, min) <= Math.min(greatest, max);
    }
  }
}
