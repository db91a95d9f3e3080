package dev.iguazu.engine;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.executor.Result;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** The rows of a query, for a reader that need not have them all at once. */
public interface RowStream {
  List<Query.Output> outputs();

  default List<String> headings() {
    return Lists.map(outputs(), Query.Output::name);
  }

  /**
   * Hands over the rows in order, in parts, on any thread but on one at a time. If the query is run
   * for this, it may fail after some parts.
   *
   * @return how long the rows took to compute
   */
  Duration forEachPart(Consumer<Result> recipient);
}
