package dev.iguazu.engine;

import dev.iguazu.algebra.logical.Query;
import dev.iguazu.executor.Result;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a query under their headings, and how long they took to compute. */
public record QueryResult(List<Query.Output> outputs, Result rows, Duration executionTime)
    implements RowStream {
  /** Returns the boxed values of a row, with null for NULL. */
  public List<@Nullable Object> row(int row) {
    return rows.row(row);
  }

  @Override
  public Duration forEachPart(Consumer<Result> recipient) {
    recipient.accept(rows);
    return executionTime;
  }
}
