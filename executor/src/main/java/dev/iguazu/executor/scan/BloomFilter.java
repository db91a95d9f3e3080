package dev.iguazu.executor.scan;

import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** Values of any type, and about one in a hundred others. Each sets three bits of one word. */
final class BloomFilter implements ValueSet {
  private static final int VALUES_PER_WORD = 2;

  private final long[] words;

  BloomFilter(List<Vector> parts, int size) {
    words = new long[Integer.highestOneBit(Math.max(1, size / VALUES_PER_WORD))];
    for (Vector part : parts) {
      int[] hashes = new int[part.size()];
      Hashes.ofRows(new Vector[] {part}, hashes.length, hashes);
      for (int hash : hashes) {
        words[hash & (words.length - 1)] |= bitsOf(hash);
      }
    }
  }

  private static long bitsOf(int hash) {
    int mixed = hash * 0x9E3779B9;
    return 1L << (mixed >>> 26) | 1L << (mixed >>> 20) | 1L << (mixed >>> 14);
  }

  @Override
  public int select(Vector values, int[] positions) {
    Hashes.ofRows(new Vector[] {values}, values.size(), positions);
    int found = 0;
    for (int i = 0, count = values.size(); i < count; i++) {
      int hash = positions[i];
      long missing = bitsOf(hash) & ~words[hash & (words.length - 1)];
      positions[found] = i;
      found += (int) (~(missing | -missing) >>> 63);
    }
    return found;
  }

  @Override
  public boolean mayMeet(long least, long greatest) {
    return true;
  }
}
