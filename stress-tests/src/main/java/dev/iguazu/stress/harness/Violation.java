package dev.iguazu.stress.harness;

import dev.iguazu.scheduler.Driver;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Something that must not happen, and how to see it again.
 *
 * @param occurrence null for a leak, which belongs to no one trial
 */
public record Violation(String problem, @Nullable Occurrence occurrence) {
  /**
   * The trial that showed a violation. Under the simulation driver it does so every time.
   *
   * @param source where the query came from
   * @param sql the query, shrunk as far as it still shows a violation
   */
  public record Occurrence(
      long trial, Driver driver, @Nullable Fault fault, String source, String sql) {}

  /** Describes it for people, given how to spell the way to rerun a trial. */
  public String describe(Function<Occurrence, String> rerun) {
    if (occurrence == null) {
      return problem;
    }
    return String.format(
        Locale.ROOT,
        "trial %d (%s%s): %s\nquery, shrunk: %s\n%s: %s",
        occurrence.trial,
        occurrence.source,
        occurrence.fault == null ? "" : ", " + occurrence.fault,
        problem,
        occurrence.sql,
        occurrence.driver == Driver.SIMULATION
            ? "replay it exactly"
            : "rerun it until it happens again",
        rerun.apply(occurrence));
  }
}
