package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.RowNumbers;
import java.util.Arrays;
import java.util.List;

/**
 * Aggregates a join's matches by right row. The right rows get their numbers as one more column,
 * which is grouped by without hashing, and their keys are fetched once for each group.
 */
public final class GroupJoinRunner {
  private GroupJoinRunner() {}

  /** Takes the join's rows, with the {@link RowNumbers} of the right ones. */
  public static Rows run(GroupJoin join, Pipeline matches, Rows right, Workers workers) {
    List<Column> keys = join.keys();
    List<Column> results = Lists.map(join.calls(), AggregateCall::column);
    Rows groups =
        HashAggregation.run(
            matches, List.of(RowNumbers.COLUMN), join.calls(), Double.POSITIVE_INFINITY, workers);
    int[] rows = new int[groups.size()];
    Arrays.setAll(rows, groups.vector(0)::code);
    Rows ofKeys = new Rows(keys, right.vectors(keys), right.size()).select(rows, workers);
    return ofKeys.beside(results, groups.vectors(results));
  }
}
