package dev.iguazu.executor;

import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that a plan gave. Rows and columns count from 0. */
public final class Result {
  private final Rows rows;

  Result(Rows rows) {
    this.rows = rows;
  }

  public int rowCount() {
    return rows.size();
  }

  /** Returns all values of a column, which the caller must not change. */
  public Vector column(int column) {
    return rows.vector(column);
  }

  /** Returns a {@linkplain TypeKind#valueClass boxed} value, or null for NULL. */
  public @Nullable Object value(int row, int column) {
    return rows.vector(column).get(Objects.checkIndex(row, rows.size()));
  }

  /** Returns the boxed values of a row. */
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < rows.width(); column++) {
      values.add(value(row, column));
    }
    return values;
  }
}
