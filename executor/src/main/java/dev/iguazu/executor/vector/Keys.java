package dev.iguazu.executor.vector;

import java.util.Arrays;

/** Rows that lie across several vectors, as the keys of joins and groups do. */
public final class Keys {
  private Keys() {}

  /** Returns an empty vector of each key's type. */
  public static Vector[] emptyLike(Vector[] keys) {
    Vector[] empty = new Vector[keys.length];
    Arrays.setAll(empty, i -> new Vector(keys[i].type()));
    return empty;
  }

  /** Replaces the contents of each target with consecutive rows of its key. */
  public static void read(Vector[] keys, int start, int count, Vector[] targets) {
    for (int i = 0; i < keys.length; i++) {
      keys[i].read(start, count, targets[i]);
    }
  }

  /** Compares two rows key by key, with NULL equal to itself and greater than all others. */
  public static int compare(Vector[] keys, int row, Vector[] others, int otherRow) {
    for (int i = 0; i < keys.length; i++) {
      int sign = keys[i].compareNullsLast(row, others[i], otherRow);
      if (sign != 0) {
        return sign;
      }
    }
    return 0;
  }

  public static long bytes(Vector[] keys) {
    long sum = 0;
    for (Vector key : keys) {
      sum += key.bytes();
    }
    return sum;
  }

  /** Sets a long that is not 0 for each row but the first that differs from the one before. */
  public static void findChanges(Vector[] keys, int count, long[] changes) {
    Arrays.fill(changes, 0, count, 0);
    for (Vector key : keys) {
      long[] values = key.values();
      if (key.isPlain() || (key.texts().isDictionary() && !key.mayHaveNulls())) {
        for (int row = 1; row < count; row++) {
          changes[row] |= values[row] ^ values[row - 1];
        }
      } else {
        for (int row = 1; row < count; row++) {
          changes[row] = changes[row] != 0 ? 1 : key.compareNullsLast(row, key, row - 1);
        }
      }
    }
  }
}
