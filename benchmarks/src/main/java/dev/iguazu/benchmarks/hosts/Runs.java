package dev.iguazu.benchmarks.hosts;

import dev.iguazu.planner.Agreement;
import dev.iguazu.planner.Plan;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The runs of a query under one plan. After one that runs out of time there are no more. */
final class Runs {
  /** Gives the rows, or nothing if time runs out. */
  interface Run {
    Optional<List<List<Object>>> rows() throws SQLException;
  }

  private double leastMillis = Double.POSITIVE_INFINITY;
  private @Nullable List<List<Object>> rows;
  private boolean hasTimedOut;

  void add(Run run) throws SQLException {
    long start = System.nanoTime();
    Optional<List<List<Object>>> result = hasTimedOut ? Optional.empty() : run.rows();
    hasTimedOut = result.isEmpty();
    if (result.isPresent()) {
      leastMillis = Math.min(leastMillis, (System.nanoTime() - start) / 1e6);
      rows = result.get();
    }
  }

  /** Compares these runs, under Iguazu's plan, with those under the engine's own. */
  Host.Race against(Runs own, Plan plan, double planningMillis) {
    return new Host.Race(
        own.leastMillis,
        leastMillis + planningMillis,
        rows == null || own.rows == null ? null : Agreement.of(plan, rows, own.rows));
  }
}
