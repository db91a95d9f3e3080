package dev.iguazu.stress.harness;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Makes the trials of a test. Consecutive ones share a scenario. Thread-safe. */
final class Trials {
  private static final int TRIALS_PER_SCENARIO = 8;

  private final StressTest test;
  private final Workload workload;
  private final SearchOptions options;
  private long scenarioNumber = -1;
  private @Nullable Scenario latest;

  Trials(StressTest test, Workload workload, SearchOptions options) {
    this.test = test;
    this.workload = workload;
    this.options = options;
  }

  Trial get(long number) {
    SplittableRandom random = randomFor(number);
    Driver usual =
        number % TRIALS_PER_SCENARIO == TRIALS_PER_SCENARIO - 1 ? Driver.SIMULATION : Driver.ACTORS;
    return new Trial(
        number,
        scenarioOf(number / TRIALS_PER_SCENARIO),
        Objects.requireNonNullElse(test.driver, usual),
        test.faults ? Fault.draw(random) : null,
        random.nextLong());
  }

  private synchronized Scenario scenarioOf(long number) {
    if (latest == null || scenarioNumber != number) {
      SplittableRandom random = randomFor(~number);
      latest = Scenario.of(workload.pick(number, random), options, random);
      scenarioNumber = number;
    }
    return latest;
  }

  private SplittableRandom randomFor(long number) {
    return new SplittableRandom(Column.deriveId(test.seed, number));
  }
}
