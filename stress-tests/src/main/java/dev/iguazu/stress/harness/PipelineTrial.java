package dev.iguazu.stress.harness;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Executes a join that fails at some row, and then the same join without the failure. */
final class PipelineTrial {

  private PipelineTrial() {}

  /** Returns what went wrong, or null. */
  static @Nullable String run(Rig rig, SplittableRandom random) {
    long rows = random.nextInt(100, 3000);
    try {
      Object count = count(rig, random.nextLong(1, rows + 1), rows);
      return "a division by zero gave the count " + count;
    } catch (EvaluationException expected) {
      Object count = count(rig, 0, rows);
      return Objects.equals(count, rows)
          ? null
          : "after a failed pipeline, a join gave " + count + " rows, not " + rows;
    }
  }

  private static @Nullable Object count(Rig rig, long failingRow, long rows) {
    String sql =
        "SELECT count(1 / (a.n - %1$s)) FROM generate_series(1, %2$s) a (n) JOIN generate_series(1, %2$s) b (n) ON a.n = b.n"
            .formatted(failingRow, rows);
    Plan plan =
        rig.inline.plan(
            Request.of(SourceText.of("pipeline", sql))
                .withCatalog(Catalog.EMPTY)
                .withOptions(SearchOptions.DEFAULT));
    return rig.executor
        .execute(
            plan.root(),
            List.of(plan.outputs().getFirst().column()),
            table -> {
              throw new IllegalStateException("the join reads " + table);
            })
        .value(0, 0);
  }
}
