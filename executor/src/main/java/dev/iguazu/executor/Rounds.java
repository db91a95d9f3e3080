package dev.iguazu.executor;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.executor.aggregate.SeenRows;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rounds of a recursive query. Each is run only when its rows are wanted. */
final class Rounds {
  static final int MAX_ROUNDS = 1_000_000;
  static final int MAX_ROWS = 50_000_000;

  private final Iterate iterate;
  private final Pipeline anchor;
  private final Function<Rows, Pipeline> step;
  private final Workers workers;
  private final @Nullable SeenRows seen;
  private @Nullable Rows previous;
  private int steps;
  private long rowsSoFar;
  private long heldBytes;

  /** Takes a function that gives the step's pipeline for the rows of the round before. */
  Rounds(Iterate iterate, Pipeline anchor, Function<Rows, Pipeline> step, Workers workers) {
    this.iterate = iterate;
    this.anchor = anchor;
    this.step = step;
    this.workers = workers;
    this.seen = iterate.distinct() ? new SeenRows(iterate.fields()) : null;
  }

  /** Runs a round, and returns its rows, or null if it has none. */
  @Nullable Rows next() {
    Allowance allowance = workers.allowance();
    long heldByOthers = allowance.held() - heldBytes;
    Rows made =
        previous == null
            ? Collector.collect(anchor, iterate.anchorFields(), workers)
            : step(previous);
    Rows rows = made.renamed(iterate.fields());
    if (seen != null) {
      rows = seen.keepNew(rows, workers.granularity().batchRows());
    }
    heldBytes = rows.bytes() + (seen == null ? 0 : seen.bytes());
    allowance.holdOnly(heldByOthers + heldBytes);
    if (rows.size() == 0) {
      return null;
    }
    if (steps > MAX_ROUNDS) {
      throw endless(MAX_ROUNDS + " rounds");
    }
    rowsSoFar += steps == 0 ? 0 : rows.size();
    previous = rows;
    return rows;
  }

  private Rows step(Rows input) {
    steps++;
    long allowed = MAX_ROWS - rowsSoFar;
    Rows rows =
        Collector.collectLeading(step.apply(input), iterate.stepFields(), allowed + 1, workers);
    if (rows.size() > allowed) {
      throw endless(MAX_ROWS + " rows");
    }
    return rows;
  }

  private EvaluationException endless(String limit) {
    return new EvaluationException(
        "recursive query \"" + iterate.buffer().name() + "\" has not ended after " + limit);
  }
}
