package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lays the keys of a row side by side in one long, so that equal rows have equal longs. A key takes
 * the bits of its distance from a base, and one more if it has been seen to be NULL.
 */
final class KeyPacking {
  private static final int MOST_BITS = 62;

  private record Field(long base, int bits, boolean mayBeNull, TextPool texts) {
    int width() {
      return bits + (mayBeNull ? 1 : 0);
    }
  }

  private final List<Field> fields;

  private KeyPacking(List<Field> fields) {
    this.fields = fields;
  }

  /** Returns a packing with room for two sets of rows, or null if there is none. */
  static @Nullable KeyPacking of(Vector[] known, Vector[] added, @Nullable KeyPacking outgrown) {
    List<Field> fields = new ArrayList<>();
    for (int key = 0; key < known.length; key++) {
      Field field =
          fieldFor(known[key], added[key], outgrown == null ? null : outgrown.fields.get(key));
      if (field == null) {
        return null;
      }
      fields.add(field);
    }
    KeyPacking packing = new KeyPacking(fields);
    return packing.bits() <= MOST_BITS ? packing : null;
  }

  private static @Nullable Field fieldFor(Vector known, Vector added, @Nullable Field before) {
    TextPool texts = known.texts().size() > 0 ? known.texts() : added.texts();
    if (!isPackable(known, texts) || !isPackable(added, texts)) {
      return null;
    }
    Extent extent =
        added.isText()
            ? new Extent(0, texts.size() - 1L)
            : Extent.of(known).union(Extent.of(added));
    if (!extent.isWithin(1L << MOST_BITS)) {
      return null;
    }
    boolean mayBeNull = known.mayHaveNulls() || added.mayHaveNulls();
    if (before != null
        && (extent.isEmpty()
            || ((extent.min() - before.base) | (extent.max() - before.base)) >>> before.bits
                == 0)) {
      return new Field(before.base, before.bits, mayBeNull, texts);
    }
    // Each time that a range is outgrown it doubles, so that this happens few times.
    int needed = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, extent.length() - 1));
    int bits = before == null ? needed : Math.max(needed, before.bits + 1);
    return new Field(extent.min() - ((1L << bits) - extent.length()) / 2, bits, mayBeNull, texts);
  }

  /** Text without a pool is all NULL. */
  private static boolean isPackable(Vector key, TextPool texts) {
    return key.isText()
        ? key.texts().size() == 0 || (key.texts().equals(texts) && texts.isDictionary())
        : key.comparesAsLongs();
  }

  int bits() {
    return fields.stream().mapToInt(Field::width).sum();
  }

  /** Packs so many rows, or returns false if some value has no place. */
  boolean pack(Vector[] keys, int count, long[] packed) {
    Arrays.fill(packed, 0, count, 0);
    int shift = 0;
    for (int key = 0; key < keys.length; key++) {
      Field field = fields.get(key);
      Vector values = keys[key];
      if (!isPackable(values, field.texts) || (values.mayHaveNulls() && !field.mayBeNull)) {
        return false;
      }
      long used =
          values.mayHaveNulls()
              ? addWithNulls(values, field, shift, count, packed)
              : add(values.values(), field.base, shift, count, packed);
      if (used >>> field.bits != 0) {
        return false;
      }
      shift += field.width();
    }
    return true;
  }

  /** Returns the bits that any distance has. */
  private static long add(long[] values, long base, int shift, int count, long[] packed) {
    long used = 0;
    for (int row = 0; row < count; row++) {
      used |= values[row] - base;
      packed[row] |= (values[row] - base) << shift;
    }
    return used;
  }

  private static long addWithNulls(Vector key, Field field, int shift, int count, long[] packed) {
    long[] values = key.values();
    long used = 0;
    for (int row = 0; row < count; row++) {
      long isNull = key.isNull(row) ? 1 : 0;
      long distance = (values[row] - field.base) & (isNull - 1);
      used |= distance;
      packed[row] |= (distance | isNull << field.bits) << shift;
    }
    return used;
  }
}
