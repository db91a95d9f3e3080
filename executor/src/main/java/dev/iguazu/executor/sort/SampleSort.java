package dev.iguazu.executor.sort;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Sorts in parallel. Splitters from a sample cut the rows into ranges that are sorted apart, and so
 * need no merging. As ties go by row number, many equal keys do not make one range large.
 */
public final class SampleSort {
  private static final int SAMPLES_PER_RANGE = 16;

  private SampleSort() {}

  public static Rows sort(Rows rows, Ordering ordering, Workers workers) {
    return rows.select(permutation(rows, ordering, workers), workers);
  }

  /** Returns the numbers of the rows, in order. */
  public static int[] permutation(Rows rows, Ordering ordering, Workers workers) {
    return permutation(
        new RowOrder(ordering, rows.vectors(ordering.columns())), rows.size(), workers);
  }

  /** Puts the numbers of some of the rows in order, on this thread. */
  public static void sortSome(Rows rows, Ordering ordering, int[] numbers) {
    MergeSort.sort(new RowOrder(ordering, rows.vectors(ordering.columns())), numbers);
  }

  /** Returns the numbers of so many rows, in order. */
  static int[] permutation(RowOrder order, int size, Workers workers) {
    int rangeCount = workers.partitionCount(size);
    if (size < workers.granularity().batchRows()) {
      return MergeSort.sort(order, IntStream.range(0, size).toArray());
    }
    workers.allowance().hold((long) size * 2 * Integer.BYTES);
    SortWords words = new SortWords(order, size, workers);
    Partitions ranges =
        new Partitions(
            rangeOfRows(order, words.words[0], rangeCount, workers), 0, rangeCount, workers);
    workers.forEach(
        rangeCount,
        size,
        range -> {
          int[] members = Arrays.copyOfRange(ranges.rows(), ranges.start(range), ranges.end(range));
          RadixSort.sort(words, order, members);
          System.arraycopy(members, 0, ranges.rows(), ranges.start(range), members.length);
        });
    return ranges.rows();
  }

  private static int[] rangeOfRows(
      RowOrder order, long[] firstWords, int rangeCount, Workers workers) {
    int size = firstWords.length;
    int[] sample =
        new SplittableRandom(size).ints((long) rangeCount * SAMPLES_PER_RANGE, 0, size).toArray();
    MergeSort.sort(order, sample);
    int[] splitters = new int[rangeCount];
    Arrays.setAll(splitters, range -> sample[range * SAMPLES_PER_RANGE]);
    long[] prefixes = Arrays.stream(splitters).mapToLong(row -> firstWords[row]).toArray();
    int[] ranges = new int[size];
    workers.forEachRange(
        size,
        (from, to) -> {
          for (int row = from; row < to; row++) {
            long prefix = firstWords[row];
            int range = 0;
            for (int step = rangeCount / 2; step > 0; step /= 2) {
              int next = range + step;
              range = order.precedes(prefix, row, prefixes[next], splitters[next]) ? range : next;
            }
            ranges[row] = range;
          }
        });
    return ranges;
  }
}
