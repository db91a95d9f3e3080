package dev.iguazu.executor.statistics;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.executor.storage.StoredColumn;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Counts the rows of each value of an integer or date column, and keeps a sample of the counts. */
final class DegreeCount {
  /**
   * A range with at most so many places for each row is counted in an array, and a wider one
   * sorted.
   */
  private static final int PLACES_PER_ROW = 2;

  private final LeastLots least = new LeastLots(Degrees.MOST_VALUES);

  private DegreeCount() {}

  static Degrees of(StoredColumn column) {
    DegreeCount count = new DegreeCount();
    Object min = column.min();
    Object max = column.max();
    if (min != null && max != null) {
      double places = (double) Values.toLong(max) - (double) Values.toLong(min);
      if (places <= Math.min((double) PLACES_PER_ROW * column.size(), 0x1p30)
          && Math.abs((double) Values.toLong(min)) < 0x1p52) {
        count.inArray(column, Values.toLong(min), (int) places + 1);
      } else {
        count.bySorting(column);
      }
    }
    List<LeastLots.Drawn> kept =
        count.least.ascending().stream()
            .sorted(Comparator.comparingLong(LeastLots.Drawn::item))
            .toList();
    return new Degrees(
        kept.stream().mapToLong(LeastLots.Drawn::item).toArray(),
        kept.stream().mapToLong(LeastLots.Drawn::count).toArray(),
        count.least.threshold());
  }

  private void inArray(StoredColumn column, long min, int places) {
    int[] counts = new int[places];
    column.visitLongs(value -> counts[(int) (value - min)]++);
    for (int place = 0; place < places; place++) {
      if (counts[place] > 0) {
        offer(min + place, counts[place]);
      }
    }
  }

  private void bySorting(StoredColumn column) {
    long[] values = new long[column.size() - column.nullCount()];
    int[] filled = {0};
    column.visitLongs(value -> values[filled[0]++] = value);
    Arrays.sort(values);
    for (int start = 0, end = 1; end <= values.length; end++) {
      if (end == values.length || values[end] != values[start]) {
        offer(values[start], end - start);
        start = end;
      }
    }
  }

  private void offer(long value, long count) {
    least.offer(Degrees.lot(value) / count, value, count);
  }
}
