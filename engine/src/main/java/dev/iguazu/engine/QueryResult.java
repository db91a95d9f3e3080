package dev.iguazu.engine;

import dev.iguazu.algebra.logical.Query;
import dev.iguazu.executor.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a query under their headings, and how long they took to compute. */
public record QueryResult(List<Query.Output> outputs, Result rows, Duration executionTime) {
  public List<String> headings() {
    return outputs.stream().map(Query.Output::name).toList();
  }

  /** Returns the boxed values of a row, with null for NULL. */
  public List<@Nullable Object> row(int row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (int column = 0; column < outputs.size(); column++) {
      values.add(rows.value(row, column));
    }
    return values;
  }
}
