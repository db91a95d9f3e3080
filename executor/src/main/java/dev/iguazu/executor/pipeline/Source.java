package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.vector.ColumnSource;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The rows that a pipeline starts from.
 *
 * @param start the first position
 * @param end the position after the last
 */
public record Source(
    Map<? extends Scalar, ? extends ColumnSource> columns,
    int start,
    int end,
    Supplier<Cursor> cursors) {
  /** Takes the rows from 0 up to a number. */
  public Source(Map<? extends Scalar, ? extends ColumnSource> columns, int rows) {
    this(columns, 0, rows, () -> Cursor.PLAIN);
  }

  /** Returns at most {@code count} rows, after the first {@code offset}. */
  public static Source of(Rows rows, long offset, long count) {
    int start = (int) Math.min(offset, rows.size());
    int end = start + (int) Math.min(count, rows.size() - start);
    return new Source(rows.byColumn(), start, end, () -> Cursor.PLAIN);
  }

  public static Source of(Rows rows) {
    return of(rows, 0, rows.size());
  }
}
