package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.engine.QueryResult;
import dev.iguazu.engine.RowStream;
import dev.iguazu.planner.Plan;
import dev.iguazu.sql.SourceText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of a query.
 *
 * @param result null if it was only planned, or was profiled
 */
record Report(
    String query,
    SourceText statement,
    Plan plan,
    @Nullable RowStream result,
    @Nullable Profile profile) {
  /** Returns this report with the lesser of its times and those of an earlier run. */
  Report withLeastTimes(Times earlier) {
    Plan fastest = plan.withPlanningTime(least(plan.planningTime(), earlier.planning));
    return new Report(
        query,
        statement,
        fastest,
        result instanceof QueryResult held
            ? new QueryResult(
                held.outputs(), held.rows(), least(held.executionTime(), earlier.execution))
            : result,
        profile);
  }

  record Times(Duration planning, Duration execution) {}

  Times times() {
    return new Times(
        plan.planningTime(),
        result instanceof QueryResult held ? held.executionTime() : Duration.ZERO);
  }

  RowStream rows() {
    return requireNonNull(result);
  }

  /** Writes out the boxed values of a row. */
  interface RowWriter {
    void write(List<@Nullable Object> row) throws IOException;
  }

  /** Returns how long the rows took to compute. */
  Duration forEachRow(RowWriter writer) {
    return rows()
        .forEachPart(part -> {
          try {
            for (int row = 0; row < part.rowCount(); row++) {
              writer.write(part.row(row));
            }
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  static double millis(Duration time) {
    return time.toNanos() / 1e6;
  }

  private static Duration least(Duration a, Duration b) {
    return a.compareTo(b) <= 0 ? a : b;
  }
}
