package dev.iguazu.executor.join;

import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Hashes;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Maps join keys to the positions of a {@link HashIndex}. */
sealed interface Addressing {
  /** The position of keys that can match nothing, such as NULL. */
  int NOWHERE = -1;

  int MAX_POSITION_BITS = 30;

  int positionCount();

  void locate(Vector[] keys, int count, int[] positions);

  /** Takes the numbers of the keys in which a NULL matches nothing, not even a NULL. */
  static Addressing choose(Vector[] keys, int[] strictKeys, int rows) {
    boolean isOneWithoutNull =
        keys.length == 1 && (strictKeys.length == 1 || !keys[0].mayHaveNulls());
    Direct direct = isOneWithoutNull ? Direct.ifDense(keys[0]) : null;
    return direct != null ? direct : new Hashed(rows, strictKeys);
  }

  private static void dropNulls(Vector key, int count, int[] positions) {
    if (key.mayHaveNulls()) {
      for (int i = 0; i < count; i++) {
        positions[i] |= key.isNull(i) ? NOWHERE : 0;
      }
    }
  }

  /** Gives each value in a range a position of its own, so that keys need no comparing. */
  record Direct(long min, int positionCount) implements Addressing {
    /** A position costs two bits, so this bounds the directory at 32 bytes for each row. */
    private static final long POSITIONS_PER_ROW = 128;

    /** So many fit the processor's cache, however few the rows. */
    private static final long FREE_POSITIONS = 1 << 18;

    static @Nullable Direct ifDense(Vector key) {
      if (!key.comparesAsLongs()) {
        return null;
      }
      Extent extent = Extent.of(key);
      long allowed =
          Math.clamp(key.size() * POSITIONS_PER_ROW, FREE_POSITIONS, 1L << MAX_POSITION_BITS);
      return !extent.isEmpty() && extent.isWithin(allowed)
          ? new Direct(extent.min(), (int) extent.length())
          : null;
    }

    @Override
    public void locate(Vector[] keys, int count, int[] positions) {
      Vector key = keys[0];
      long[] values = key.values();
      long last = positionCount - 1L;
      for (int i = 0; i < count; i++) {
        long offset = values[i] - min;
        // Outside the range, the sign bit of either term turns the result into NOWHERE.
        positions[i] = (int) (offset | ((offset | (last - offset)) >> 63));
      }
      for (int i = 0; key.isWide() && i < count; i++) {
        positions[i] = key.excess(i) == 0 ? positions[i] : NOWHERE;
      }
      dropNulls(key, count, positions);
    }
  }

  /** Takes the high bits of a hash. Different keys may share a position. */
  final class Hashed implements Addressing {
    /** With at least 16 positions for each row, few absent keys meet an occupied one. */
    private static final int SPARE_BITS = 4;

    private final int bits;
    private final int[] strictKeys;

    Hashed(int rows, int[] strictKeys) {
      int rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows);
      this.bits = Math.min(rowBits + SPARE_BITS, MAX_POSITION_BITS);
      this.strictKeys = strictKeys;
    }

    @Override
    public int positionCount() {
      return 1 << bits;
    }

    @Override
    public void locate(Vector[] keys, int count, int[] positions) {
      Hashes.ofRows(keys, count, positions);
      for (int i = 0; i < count; i++) {
        positions[i] >>>= Integer.SIZE - bits;
      }
      for (int key : strictKeys) {
        dropNulls(keys[key], count, positions);
      }
    }
  }
}
