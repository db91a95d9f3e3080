package dev.iguazu.executor.statistics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.storage.StoredColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/**
 * Measures one column. Its values are seen by one thread in the order of their rows, so the same
 * data gives the same statistics on every run.
 */
public final class ColumnProfile {
  /** Gives distinct counts a standard error of about 0.7%. */
  private static final int LOG_SKETCH_BUCKETS = 14;

  /** A column of documents would make the statistics as large as a table, and slow to ask. */
  private static final long MOST_SAMPLED_CHARACTERS = 1_000_000;

  private ColumnProfile() {}

  /** Takes the table's {@link SampledRows}. */
  public static ColumnStatistics of(StoredColumn column, int[] sampledRows) {
    Spread spread =
        new Spread(
            column.valuesAt(SampledRows.spread(column.size(), Spread.ROWS)),
            column.size() <= Spread.ROWS);
    Observer observer = new Observer();
    column.visitValues(observer);
    double present = column.size() - column.nullCount();
    boolean isText = column.type().kind() == TypeKind.TEXT;
    return new ColumnStatistics(
        Math.min(present, observer.distinct()),
        column.nullCount() / Math.max(1.0, column.size()),
        isText ? decode(observer.leastText) : column.min(),
        isText ? decode(observer.greatestText) : column.max(),
        spread.sortedness(),
        valuesOf(column, spread, sampledRows));
  }

  private static @Nullable ColumnValues valuesOf(
      StoredColumn column, Spread spread, int[] sampledRows) {
    List<@Nullable Object> sample = column.valuesAt(sampledRows);
    long characters =
        sample.stream().mapToLong(value -> value instanceof String text ? text.length() : 0).sum();
    return sample.isEmpty() || characters > MOST_SAMPLED_CHARACTERS
        ? null
        : new ColumnValues(
            column.type(),
            spread.common(),
            spread.histogram(),
            Degrees.suit(column.type()) ? DegreeCount.of(column) : null,
            new Sample(sample));
  }

  private static @Nullable String decode(byte @Nullable [] utf8) {
    return utf8 == null ? null : new String(utf8, UTF_8);
  }

  private static final class Observer implements StoredColumn.Visitor {
    private static final int LOG_RECENT_KEYS = 12;

    private final HllSketch sketch = new HllSketch(LOG_SKETCH_BUCKETS, TgtHllType.HLL_8);

    /** Keys that the sketch has seen, by hash. Looking one up costs far less than an update. */
    private final long[] recentKeys = new long[1 << LOG_RECENT_KEYS];

    private byte @Nullable [] leastText;
    private byte @Nullable [] greatestText;

    Observer() {
      // A slot starts with a key that belongs in another, and only 0 belongs in the first.
      recentKeys[0] = 1;
    }

    @Override
    public void visit(long key) {
      int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - LOG_RECENT_KEYS));
      if (recentKeys[slot] != key) {
        recentKeys[slot] = key;
        sketch.update(key);
      }
    }

    @Override
    public void visitText(byte[] utf8, int from, int to) {
      byte[] text = Arrays.copyOfRange(utf8, from, to);
      sketch.update(text);
      // UTF-8 sorts by code point when its bytes are compared without sign.
      if (leastText == null || Arrays.compareUnsigned(text, leastText) < 0) {
        leastText = text;
      }
      if (greatestText == null || Arrays.compareUnsigned(text, greatestText) > 0) {
        greatestText = text;
      }
    }

    double distinct() {
      // The sketch ignores the empty text.
      boolean hasEmptyText = leastText != null && leastText.length == 0;
      return Math.rint(sketch.getEstimate()) + (hasEmptyText ? 1 : 0);
    }
  }
}
