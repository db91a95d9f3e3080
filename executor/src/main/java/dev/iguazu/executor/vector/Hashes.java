package dev.iguazu.executor.vector;

import java.util.Arrays;

/** Hashes of rows. Values that compare equal hash alike, however their vectors hold them. */
public final class Hashes {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;
  private static final long NULL = 0x5851F42D4C957F2DL;

  private Hashes() {}

  static long mix(long value) {
    long product = value * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }

  /** Returns a hash of which both the high and the low bits are usable. */
  public static int of(long value) {
    return (int) ((mix(value) * GOLDEN_RATIO) >>> 32);
  }

  /** Hashes the first {@code count} rows of the keys. */
  public static void ofRows(Vector[] keys, int count, int[] hashes) {
    Arrays.fill(hashes, 0, count, 0);
    for (Vector key : keys) {
      long[] values = key.values();
      if (key.isPlain()) {
        for (int i = 0; i < count; i++) {
          hashes[i] = combine(hashes[i], values[i]);
        }
      } else {
        for (int i = 0; i < count; i++) {
          hashes[i] = combine(hashes[i], digest(key, i));
        }
      }
    }
  }

  private static int combine(int hash, long value) {
    return of(hash * GOLDEN_RATIO + value);
  }

  private static long digest(Vector key, int row) {
    if (key.isNull(row)) {
      return NULL;
    }
    return key.isText()
        ? key.texts().hash(key.code(row))
        : key.orderKey(row) + mix(key.excess(row));
  }
}
