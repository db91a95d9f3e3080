package dev.iguazu.executor.vector;

/** Values of one type that any number of threads can read by row number. */
public interface ColumnSource {
  /** Replaces the target's contents with consecutive rows. */
  void read(int start, int count, Vector target);

  /** Replaces the target's contents with the rows {@code start + offsets[i]}. */
  void gather(int start, int[] offsets, int count, Vector target);
}
