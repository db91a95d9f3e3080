package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Hashes;
import org.jspecify.annotations.Nullable;

/**
 * Finds groups by their {@linkplain KeyPacking packed keys}. If those are dense, each is the place
 * of its group's number in an array. Otherwise they are hashed, with linear probing.
 */
final class PackedDirectory {
  /** An array with so many places for each group is no larger than a hash table. */
  private static final int PLACES_PER_GROUP = 32;

  /** The number of each key's group plus one, if keys are not hashed. */
  private final int @Nullable [] direct;

  /** Pairs of a key and the number of its group plus one. */
  private final long[] slots;

  /** Makes an empty directory with room for so many groups. */
  PackedDirectory(int keyBits, int groups) {
    boolean isDense =
        keyBits < Integer.SIZE - 2 && 1L << keyBits <= (long) PLACES_PER_GROUP * groups;
    direct = isDense ? new int[1 << keyBits] : null;
    slots = new long[isDense ? 0 : 8 * Integer.highestOneBit(groups)];
  }

  boolean isDirect() {
    return direct != null;
  }

  boolean hasRoomFor(int groups) {
    return direct != null || 4L * groups <= slots.length;
  }

  long bytes() {
    return direct == null ? (long) slots.length * Long.BYTES : (long) direct.length * Integer.BYTES;
  }

  /**
   * Finds each row's group. A row with new keys gets the next number, and is listed.
   *
   * @return how many rows are new
   */
  int find(long[] keys, int count, int nextGroup, int[] found, int[] newRows) {
    int[] places = direct;
    if (places == null) {
      return findByHash(keys, count, nextGroup, found, newRows);
    }
    int opened = 0;
    for (int row = 0; row < count; row++) {
      int place = (int) keys[row];
      if (places[place] == 0) {
        newRows[opened++] = row;
        places[place] = nextGroup + opened;
      }
      found[row] = places[place] - 1;
    }
    return opened;
  }

  private int findByHash(long[] keys, int count, int nextGroup, int[] found, int[] newRows) {
    int mask = slots.length - 2;
    long touched = 0;
    // Reading each row's slot first lets the cache misses overlap, as no branch waits for them.
    for (int row = 0; row < count; row++) {
      found[row] = Hashes.of(keys[row]) & mask;
      touched |= slots[found[row] + 1];
    }
    // No slot is negative. Using them keeps the compiler from dropping those reads.
    int opened = (int) (touched >>> 63);
    for (int row = 0; row < count; row++) {
      int slot = found[row];
      while (slots[slot + 1] != 0 && slots[slot] != keys[row]) {
        slot = (slot + 2) & mask;
      }
      if (slots[slot + 1] == 0) {
        newRows[opened++] = row;
        slots[slot] = keys[row];
        slots[slot + 1] = (long) nextGroup + opened;
      }
      found[row] = (int) slots[slot + 1] - 1;
    }
    return opened;
  }
}
