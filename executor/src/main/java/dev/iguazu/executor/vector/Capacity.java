package dev.iguazu.executor.vector;

import dev.iguazu.algebra.IguazuException;
import java.util.Arrays;

/** How arrays that hold an element for each row grow, and where they stop. */
public final class Capacity {
  public static final int MAX_ROWS = 2_000_000_000;

  private Capacity() {}

  /** Returns a number of rows if arrays can hold that many. */
  public static int checked(long rows) {
    if (rows > MAX_ROWS) {
      throw new IguazuException(
          "a table or an intermediate result has more than " + MAX_ROWS + " rows");
    }
    return (int) rows;
  }

  /** Returns the new length of an array that is too short for the needed elements. */
  public static int grown(int length, long needed) {
    return (int) Math.max(checked(needed), Math.min(2L * length, MAX_ROWS));
  }

  /** Returns the array if it is long enough, else a longer copy. */
  public static int[] atLeast(int[] array, int needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, grown(array.length, needed));
  }

  /** Returns the array if it is long enough, else a longer copy. */
  public static long[] atLeast(long[] array, int needed) {
    return needed <= array.length ? array : Arrays.copyOf(array, grown(array.length, needed));
  }
}
