package dev.iguazu.executor.storage;

import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.TextPool;

/**
 * Gives codes to a column's texts. Equal texts share a code until most prove to be different; from
 * then on each is simply added, and the pool is no dictionary.
 */
final class TextEncoder {
  private static final int ALWAYS_WORTHWHILE_ENTRIES = 1 << 18;
  private static final int MAX_ENTRIES = 1 << 21;

  private final TextPool pool = new TextPool();
  private int[] hashes = new int[0];

  /** An open-addressed table of codes plus one. */
  private int[] slots = new int[16];

  private long encoded;
  private boolean deduplicates = true;

  int encode(byte[] bytes, int from, int to) {
    if (!deduplicates) {
      return pool.add(bytes, from, to);
    }
    encoded++;
    int hash = TextPool.hash(bytes, from, to);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      int code = slots[slot] - 1;
      if (hashes[code] == hash && pool.compare(code, bytes, from, to) == 0) {
        return code;
      }
    }
    int code = pool.add(bytes, from, to);
    slots[slot] = code + 1;
    hashes = Capacity.atLeast(hashes, code + 1);
    hashes[code] = hash;
    if (2 * pool.size() > slots.length) {
      growOrGiveUp();
    }
    return code;
  }

  private void growOrGiveUp() {
    int entries = pool.size();
    if (entries > MAX_ENTRIES
        || (entries > ALWAYS_WORTHWHILE_ENTRIES && entries > 0.75 * encoded)) {
      deduplicates = false;
      return;
    }
    slots = new int[2 * slots.length];
    int mask = slots.length - 1;
    for (int code = 0; code < entries; code++) {
      int slot = hashes[code] & mask;
      while (slots[slot] != 0) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = code + 1;
    }
  }

  TextPool finish() {
    if (deduplicates) {
      pool.sealAsDictionary(hashes);
    }
    return pool;
  }
}
