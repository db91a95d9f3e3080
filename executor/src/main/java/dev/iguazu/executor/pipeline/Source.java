package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.vector.ColumnSource;
import java.util.Map;

/**
 * The rows that a pipeline starts from.
 *
 * @param start the first row
 * @param end the row after the last
 */
public record Source(
    Map<? extends Scalar, ? extends ColumnSource> columns, int start, int end, Skipping skipping) {

  /** Knows, without reading them, that some rows would not pass the pipeline. */
  public interface Skipping {
    Skipping NONE = (from, to) -> false;

    boolean skips(int from, int to);
  }

  /** Returns at most {@code count} rows, after the first {@code offset}. */
  public static Source of(Rows rows, long offset, long count) {
    int start = (int) Math.min(offset, rows.size());
    int end = start + (int) Math.min(count, rows.size() - start);
    return new Source(rows.byColumn(), start, end, Skipping.NONE);
  }

  public static Source of(Rows rows) {
    return of(rows, 0, rows.size());
  }
}
