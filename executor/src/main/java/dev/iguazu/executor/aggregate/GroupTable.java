package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Vector;

/**
 * Finds each row's group by hashing, and opens the groups that are new.
 *
 * <p>A slot holds a group's hash above its number plus one, with linear probing. A first pass takes
 * equal hashes for equal keys. A pass for each key then checks that, and mends the rare mistake.
 */
final class GroupTable {
  private static final int MAX_GROUPS = 1 << 29;

  private final Groups groups;
  private long[] slots = new long[0];
  private int[] hashes = new int[0];
  private int[] found = new int[0];
  private int[] newRows = new int[0];

  GroupTable(Measures measures) {
    groups = new Groups(measures);
  }

  Groups groups() {
    return groups;
  }

  /** Returns the group of each row, in an array that the next call reuses. */
  int[] find(Vector[] keys, int count) {
    makeRoom(count);
    Hashes.ofRows(keys, count, hashes);
    groups.open(keys, newRows, findByHash(count));
    for (int key = 0; key < keys.length; key++) {
      check(keys, key, count);
    }
    return found;
  }

  /** Returns how many rows took an empty slot. */
  private int findByHash(int count) {
    int mask = slots.length - 1;
    int firstNewGroup = groups.size();
    int opened = 0;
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

  private void check(Vector[] keys, int key, int count) {
    Vector given = keys[key];
    Vector kept = groups.keys()[key];
    boolean equalLongsSuffice = given.isEncodedLike(kept);
    for (int row = 0; row < count; row++) {
      int group = found[row];
      if (!(equalLongsSuffice && given.values()[row] == kept.values()[group])
          && given.compareNullsLast(row, kept, group) != 0) {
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
    found = Capacity.atLeast(found, rows);
    newRows = Capacity.atLeast(newRows, rows);
    int needed = groups.size() + rows;
    if (needed >= MAX_GROUPS) {
      throw new IguazuException("an aggregation has more than " + MAX_GROUPS + " groups");
    }
    if (2 * needed <= slots.length) {
      return;
    }
    long[] old = slots;
    slots = new long[4 * Integer.highestOneBit(needed)];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = hashOf(entry) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }

  /** Splits the groups by the high bits of their hashes, which slots do not depend on. */
  Partitions partition(int partitionCount, Workers workers) {
    int[] partitionOfGroup = new int[groups.size()];
    for (long entry : slots) {
      if (entry != 0) {
        partitionOfGroup[groupOf(entry)] =
            (int) (((entry >>> Integer.SIZE) * partitionCount) >>> Integer.SIZE);
      }
    }
    return new Partitions(partitionOfGroup, 0, partitionCount, workers);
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
