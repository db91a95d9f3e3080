package dev.iguazu.stress.harness;

import dev.iguazu.algebra.Lists;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a stress test has done and found.
 *
 * @param onActors the trials that ran on the actors, concurrently
 * @param simulated those that ran under the simulation driver
 * @param refused those whose query has no plan even on one thread, such as for lack of a rule
 * @param latency of the optimizations on actors that met no fault, the audit included
 * @param lostRaces the CASes that failed because another thread came first, in the whole process
 * @param faults how often each took effect
 */
public record StressReport(
    long seed,
    Duration elapsed,
    long onActors,
    long simulated,
    long refused,
    Latency latency,
    long lostRaces,
    long steals,
    Map<Fault, Long> faults,
    List<Violation> violations) {
  /** Percentiles, each to within two percent. */
  public record Latency(
      Duration median, Duration p90, Duration p99, Duration p999, Duration worst) {}

  public long trials() {
    return onActors + simulated;
  }

  public double trialsPerSecond() {
    return trials() * 1e9 / Math.max(1, elapsed.toNanos());
  }

  /** Throws an {@link AssertionError} that lists the violations, if there are any. */
  public void assertNoViolations() {
    if (!violations.isEmpty()) {
      throw new AssertionError(
          violations.stream()
              .map(each ->
                  each.describe(at ->
                      "seed("
                          + seed
                          + "L).driver(Driver."
                          + at.driver().name()
                          + ").onlyTrial("
                          + at.trial()
                          + ")"))
              .collect(Collectors.joining("\n\n")));
    }
  }

  StressReport withViolation(Violation another) {
    return new StressReport(
        seed,
        elapsed,
        onActors,
        simulated,
        refused,
        latency,
        lostRaces,
        steals,
        faults,
        Lists.concatenate(violations, List.of(another)));
  }
}
