package dev.iguazu.executor.pipeline;

import java.util.function.IntUnaryOperator;

/**
 * Row numbers sorted by partition, and ascending within each.
 *
 * <p>It is a parallel counting sort: each chunk of rows counts its share of every partition, which
 * tells it where to write without meeting another thread.
 */
public final class Partitions {
  private final int[] starts;
  private final int[] rows;

  /** Puts each row in partition {@code keys[row] >> shift}, or in none if its key is negative. */
  public Partitions(int[] keys, int shift, int partitionCount, Workers workers) {
    this(keys, shift, partitionCount, false, workers);
  }

  /** Returns where each row would be in that order. No key may be negative. */
  public static int[] placesOf(int[] keys, int partitionCount, Workers workers) {
    return new Partitions(keys, 0, partitionCount, true, workers).rows;
  }

  private Partitions(
      int[] keys, int shift, int partitionCount, boolean listsPlaces, Workers workers) {
    int chunkCount = workers.partitionCount(keys.length / 8);
    int[][] cursors = new int[chunkCount][partitionCount];
    IntUnaryOperator chunkStart = chunk -> (int) ((long) keys.length * chunk / chunkCount);
    workers.forEach(
        chunkCount,
        keys.length,
        chunk -> {
          int[] counts = cursors[chunk];
          int end = chunkStart.applyAsInt(chunk + 1);
          for (int row = chunkStart.applyAsInt(chunk); row < end; row++) {
            if (keys[row] >= 0) {
              counts[keys[row] >> shift]++;
            }
          }
        });
    starts = turnCountsIntoCursors(cursors, partitionCount);
    int[] sorted = new int[starts[partitionCount]];
    workers.forEach(
        chunkCount,
        keys.length,
        chunk -> {
          int[] cursor = cursors[chunk];
          int end = chunkStart.applyAsInt(chunk + 1);
          for (int row = chunkStart.applyAsInt(chunk); row < end; row++) {
            if (keys[row] >= 0) {
              int place = cursor[keys[row] >> shift]++;
              sorted[listsPlaces ? row : place] = listsPlaces ? place : row;
            }
          }
        });
    rows = sorted;
  }

  private static int[] turnCountsIntoCursors(int[][] chunks, int partitionCount) {
    int[] starts = new int[partitionCount + 1];
    int total = 0;
    for (int partition = 0; partition < partitionCount; partition++) {
      for (int[] chunk : chunks) {
        int count = chunk[partition];
        chunk[partition] = total;
        total += count;
      }
      starts[partition + 1] = total;
    }
    return starts;
  }

  public int count() {
    return starts.length - 1;
  }

  /** Returns the rows of one partition after those of another. */
  public int[] rows() {
    return rows;
  }

  /** Returns where a partition starts in {@link #rows}. */
  public int start(int partition) {
    return starts[partition];
  }

  public int end(int partition) {
    return starts[partition + 1];
  }
}
