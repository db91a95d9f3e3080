package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Vector;

/**
 * Finds groups by keys of any kind.
 *
 * <p>A slot holds a group's hash above its number plus one, with linear probing. A first pass takes
 * equal hashes for equal keys. A pass for each key then checks that, and mends the rare mistake.
 */
final class HashedDirectory {
  private final Groups groups;
  private long[] slots = new long[0];
  private int[] hashes;

  /** Starts with the groups that there are. */
  HashedDirectory(Groups groups) {
    this.groups = groups;
    hashes = new int[groups.size()];
    Hashes.ofRows(groups.keys(), hashes.length, hashes);
    makeRoom(0);
    for (int group = 0; group < groups.size(); group++) {
      insert(entry(hashes[group], group));
    }
  }

  long bytes() {
    return (long) slots.length * Long.BYTES;
  }

  /** Finds each row's group, and opens those that are new. */
  void find(Vector[] keys, int count, int[] found, int[] newRows) {
    makeRoom(count);
    Hashes.ofRows(keys, count, hashes);
    groups.open(keys, newRows, findByHash(count, found, newRows));
    for (int key = 0; key < keys.length; key++) {
      check(keys, key, count, found);
    }
  }

  /** Returns how many rows took an empty slot. */
  private int findByHash(int count, int[] found, int[] newRows) {
    int mask = slots.length - 1;
    int firstNewGroup = groups.size();
    int opened = 0;
    // Reading each row's slot first lets the cache misses overlap, as no branch waits for them.
    for (int row = 0; row < count; row++) {
      found[row] = groupOf(slots[hashes[row] & mask]);
    }
    for (int row = 0; row < count; row++) {
      int hash = hashes[row];
      int slot = hash & mask;
      while (slots[slot] != 0 && hashOf(slots[slot]) != hash) {
        slot = (slot + 1) & mask;
      }
      if (slots[slot] == 0) {
        slots[slot] = entry(hash, firstNewGroup + opened);
        newRows[opened++] = row;
      }
      found[row] = groupOf(slots[slot]);
    }
    return opened;
  }

  private void check(Vector[] keys, int key, int count, int[] found) {
    Vector given = keys[key];
    Vector kept = groups.keys()[key];
    boolean equalLongsSuffice = given.isEncodedLike(kept);
    for (int row = 0; row < count; row++) {
      int group = found[row];
      boolean isAlike =
          equalLongsSuffice
              && given.values()[row] == kept.values()[group]
              && given.isNull(row) == kept.isNull(group);
      if (!isAlike && given.compareNullsLast(row, kept, group) != 0) {
        found[row] = findByKeys(keys, row);
      }
    }
  }

  private int findByKeys(Vector[] keys, int row) {
    int mask = slots.length - 1;
    int slot = hashes[row] & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if (hashOf(slots[slot]) == hashes[row] && groups.hasKeys(groupOf(slots[slot]), keys, row)) {
        return groupOf(slots[slot]);
      }
    }
    slots[slot] = entry(hashes[row], groups.size());
    groups.open(keys, new int[] {row}, 1);
    return groupOf(slots[slot]);
  }

  /** Keeps half of the slots empty even if each of so many rows opens a group. */
  private void makeRoom(int rows) {
    hashes = Capacity.atLeast(hashes, rows);
    int needed = groups.size() + rows;
    if (2 * needed > slots.length) {
      long[] old = slots;
      slots = new long[4 * Integer.highestOneBit(needed)];
      for (long entry : old) {
        if (entry != 0) {
          insert(entry);
        }
      }
    }
  }

  private void insert(long entry) {
    int mask = slots.length - 1;
    int slot = hashOf(entry) & mask;
    while (slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    slots[slot] = entry;
  }

  private static long entry(int hash, int group) {
    return ((long) hash << Integer.SIZE) | (group + 1L);
  }

  private static int hashOf(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }

  private static int groupOf(long entry) {
    return (int) entry - 1;
  }
}
