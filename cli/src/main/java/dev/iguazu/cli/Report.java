package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.engine.QueryResult;
import dev.iguazu.planner.Plan;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What became of a query.
 *
 * @param result null if it was only planned, or was profiled
 */
record Report(String query, Plan plan, @Nullable QueryResult result, @Nullable Profile profile) {
  /** Returns this report with the lesser of its times and those of an earlier run. */
  Report withLeastTimes(Times earlier) {
    Plan fastest = plan.withPlanningTime(least(plan.planningTime(), earlier.planning));
    return new Report(
        query,
        fastest,
        result == null
            ? null
            : new QueryResult(
                result.outputs(), result.rows(), least(result.executionTime(), earlier.execution)),
        profile);
  }

  record Times(Duration planning, Duration execution) {}

  Times times() {
    return new Times(plan.planningTime(), result == null ? Duration.ZERO : result.executionTime());
  }

  QueryResult rows() {
    return requireNonNull(result);
  }

  static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }

  private static Duration least(Duration a, Duration b) {
    return a.compareTo(b) <= 0 ? a : b;
  }
}
