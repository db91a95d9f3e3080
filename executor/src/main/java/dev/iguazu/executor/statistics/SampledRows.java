package dev.iguazu.executor.statistics;

import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.executor.storage.StoredColumn;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Chooses the rows of a table that its statistics look at. The same data gives the same rows. */
public final class SampledRows {
  private SampledRows() {}

  /**
   * Returns the rows with the least {@linkplain Degrees#lot lots}, in order of lot. Drawn by a key,
   * they are rows whose partners the degrees of other tables have counted.
   *
   * @param key a column without duplicates, or null to draw by row number
   */
  public static int[] choose(int rows, @Nullable StoredColumn key) {
    LeastLots least = new LeastLots(Sample.MOST_ROWS);
    if (key == null || !Degrees.suit(key.type()) || key.nullCount() > 0) {
      IntStream.range(0, rows).forEach(row -> least.offer(Degrees.lot(~(long) row), row, 0));
    } else {
      int[] row = {0};
      key.visitLongs(value -> least.offer(Degrees.lot(value), row[0]++, 0));
    }
    return least.ascending().stream().mapToInt(each -> (int) each.item()).toArray();
  }

  /** Returns one row from each of so many equal stretches of a table, or all its rows, in order. */
  public static int[] spread(int rows, int count) {
    double step = Math.max(1, (double) rows / count);
    return IntStream.range(0, Math.min(rows, count))
        .map(i -> (int) (i * step) + (int) (Degrees.lot(i) * Math.floor(step)))
        .toArray();
  }
}
