package dev.iguazu.engine;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.BitSet;
import java.util.List;

/**
 * The values that some rows have in a key. A row with a NULL there equals no other.
 *
 * <p>It is a table with linear probing, at most half full. A slot holds a row's hash in its high
 * half and the row's number plus one in its low half, so only a likely match reads the values.
 */
final class KeyIndex {
  /** What a search for a row returns if there is none. */
  static final int NO_ROW = -1;

  private final Vector[] keys;
  private long[] slots = new long[2];
  private int size;

  KeyIndex(List<ColumnDefinition> columns) {
    keys = columns.stream().map(column -> new Vector(column.type())).toArray(Vector[]::new);
  }

  /** Adds rows, and returns the first whose value is already there. After one, it is of no use. */
  int addUntilDuplicate(Vector[] rows) {
    int[] hashes = hashes(rows);
    int first = size;
    for (int i = 0; i < keys.length; i++) {
      keys[i].append(rows[i]);
    }
    size += hashes.length;
    grow();
    for (int row = 0; row < hashes.length; row++) {
      if (!hasNull(rows, row)) {
        int slot = slotOf(rows, row, hashes[row]);
        if (slots[slot] != 0) {
          return row;
        }
        slots[slot] = (long) hashes[row] << Integer.SIZE | (first + row + 1);
      }
    }
    return NO_ROW;
  }

  /** Returns the rows without a NULL whose value is not here. */
  BitSet lacking(Vector[] rows) {
    int[] hashes = hashes(rows);
    BitSet lacking = new BitSet();
    for (int row = 0; row < hashes.length; row++) {
      if (!hasNull(rows, row) && slots[slotOf(rows, row, hashes[row])] == 0) {
        lacking.set(row);
      }
    }
    return lacking;
  }

  static boolean hasNull(Vector[] rows, int row) {
    for (Vector column : rows) {
      if (column.isNull(row)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the slot that holds a row's value, or the empty one where it belongs. */
  private int slotOf(Vector[] rows, int row, int hash) {
    int slot = hash & (slots.length - 1);
    while (slots[slot] != 0
        && (hashIn(slots[slot]) != hash
            || Keys.compare(keys, (int) slots[slot] - 1, rows, row) != 0)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  }

  private void grow() {
    if (2L * size <= slots.length) {
      return;
    }
    long[] entries = slots;
    slots = new long[Capacity.checked(Long.highestOneBit(4L * size - 1))];
    for (long entry : entries) {
      if (entry != 0) {
        int slot = hashIn(entry) & (slots.length - 1);
        while (slots[slot] != 0) {
          slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
      }
    }
  }

  private static int hashIn(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }

  private static int[] hashes(Vector[] rows) {
    int[] hashes = new int[rows[0].size()];
    Hashes.ofRows(rows, hashes.length, hashes);
    return hashes;
  }
}
