package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Finds each row's group, and opens the groups that are new. It packs the keys into one long for as
 * long as the values that it has seen allow.
 */
final class GroupTable {
  private static final int MAX_GROUPS = 1 << 28;

  private final Groups groups;
  private final int expected;
  private @Nullable KeyPacking packing;
  private PackedDirectory byPackedKeys = new PackedDirectory(0, 1);
  private @Nullable HashedDirectory byAnyKeys;
  private long[] packed = new long[0];
  private int[] found = new int[0];
  private int[] newRows = new int[0];

  GroupTable(Measures measures) {
    this(measures, 0);
  }

  /** Starts with room for so many groups. */
  GroupTable(Measures measures, int expected) {
    this.expected = expected;
    groups = new Groups(measures);
    groups.reserve(expected);
  }

  boolean isDense() {
    return byAnyKeys == null && byPackedKeys.isDirect();
  }

  Groups groups() {
    return groups;
  }

  /** Whether all keys so far could be packed, which makes them quick to find. */
  boolean packsKeys() {
    return byAnyKeys == null;
  }

  long bytes() {
    return groups.bytes() + (byAnyKeys == null ? byPackedKeys.bytes() : byAnyKeys.bytes());
  }

  /** Returns the group of each row, in an array that the next call reuses. */
  int[] find(Vector[] keys, int count) {
    found = Capacity.atLeast(found, count);
    newRows = Capacity.atLeast(newRows, count);
    packed = Capacity.atLeast(packed, count);
    if (groups.size() + count >= MAX_GROUPS) {
      throw new IguazuException("an aggregation has more than " + MAX_GROUPS + " groups");
    }
    if (byAnyKeys == null && !tryToPack(keys, count)) {
      layOutFor(keys, count);
    }
    if (byAnyKeys == null) {
      groups.open(keys, newRows, byPackedKeys.find(packed, count, groups.size(), found, newRows));
    } else {
      byAnyKeys.find(keys, count, found, newRows);
    }
    return found;
  }

  private boolean tryToPack(Vector[] keys, int count) {
    return packing != null
        && byPackedKeys.hasRoomFor(groups.size() + count)
        && packing.pack(keys, count, packed);
  }

  /** Makes a new directory of the groups so far, with room for some more rows. */
  private void layOutFor(Vector[] keys, int count) {
    KeyPacking wider = KeyPacking.of(groups.keys(), keys, packing);
    packing = wider;
    byPackedKeys =
        wider == null
            ? new PackedDirectory(0, 1)
            : new PackedDirectory(wider.bits(), Math.max(expected - 1, groups.size() + count));
    if (wider == null) {
      byAnyKeys = new HashedDirectory(groups);
      return;
    }
    Vector[] known = Keys.emptyLike(keys);
    for (int from = 0; from < groups.size(); from += found.length) {
      int some = Math.min(found.length, groups.size() - from);
      Keys.read(groups.keys(), from, some, known);
      wider.pack(known, some, packed);
      byPackedKeys.find(packed, some, from, found, newRows);
    }
    wider.pack(keys, count, packed);
  }
}
