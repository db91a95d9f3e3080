package dev.iguazu.stress.harness;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.binder.ParsedQuery;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stress test of a planner, with its own catalog, rules and cost model.
 *
 * <pre>
 * StressTest.of(() -> Planner.builder().catalog(catalog).options(options))
 *     .queries(List.of("SELECT ..."))
 *     .duration(Duration.ofSeconds(10))
 *     .faults(true)
 *     .run()
 *     .assertNoViolations();
 * </pre>
 *
 * It checks for leaks in the whole process, so no other planner should start while it runs.
 */
public final class StressTest {
  private static final int MOST_CLIENTS = 4096;

  private final Supplier<Planner.Builder> planner;
  private List<SourceText> queries = List.of();
  private int threads =
      Math.min(Runtime.getRuntime().availableProcessors(), Optimizer.MOST_THREADS);
  int clients = 2 * threads;
  Duration duration = Duration.ofMinutes(1);
  Duration patience = Duration.ofMinutes(1);
  long trials = Long.MAX_VALUE;
  long onlyTrial = -1;
  long seed;
  boolean faults;
  @Nullable Driver driver;
  Consumer<StressReport> progress = _ -> {};

  private StressTest(Supplier<Planner.Builder> planner) {
    this.planner = planner;
  }

  /** Takes the settings of the planner, of which the test builds several on its own drivers. */
  public static StressTest of(Supplier<Planner.Builder> planner) {
    return new StressTest(planner);
  }

  /** Sets the queries, over the planner's catalog. Without any, the test generates its own. */
  public StressTest queries(List<String> sql) {
    return sources(
        IntStream.range(0, sql.size())
            .mapToObj(i -> SourceText.of("query " + (i + 1), sql.get(i)))
            .toList());
  }

  /** Likewise, for queries that know where they come from. */
  public StressTest sources(List<SourceText> queries) {
    this.queries = List.copyOf(queries);
    return this;
  }

  /** Sets the number of worker actors. The default is all cores. */
  public StressTest threads(int threads) {
    this.threads = threads;
    return this;
  }

  /** Sets how many threads ask for plans at once. The default is twice the cores. */
  public StressTest clients(int clients) {
    if (clients < 1 || clients > MOST_CLIENTS) {
      throw new IguazuException("clients must be from 1 to " + MOST_CLIENTS + ", not " + clients);
    }
    this.clients = clients;
    return this;
  }

  /** Sets how long to go on starting trials. The default is a minute. */
  public StressTest duration(Duration duration) {
    this.duration = duration;
    return this;
  }

  /** Ends the test after so many trials, if its time is not over before. */
  public StressTest trials(long trials) {
    if (trials < 1) {
      throw new IguazuException("trials must be at least 1, not " + trials);
    }
    this.trials = trials;
    return this;
  }

  /** Sets how long one trial may take before it counts as hanging. The default is a minute. */
  public StressTest patience(Duration patience) {
    this.patience = patience;
    return this;
  }

  /** Sets what decides the queries, the options and the faults of each trial. The default is 0. */
  public StressTest seed(long seed) {
    this.seed = seed;
    return this;
  }

  /** Whether to inject a {@link Fault} into about a quarter of the trials. */
  public StressTest faults(boolean faults) {
    this.faults = faults;
    return this;
  }

  /** Runs all trials on the actors, or all simulated. By default one in eight is simulated. */
  public StressTest driver(Driver driver) {
    if (driver != Driver.ACTORS && driver != Driver.SIMULATION) {
      throw new IguazuException("a stress test runs on the actors or the simulation driver");
    }
    this.driver = driver;
    return this;
  }

  /** Runs one trial alone: once if simulated, and else over and over until it fails. */
  public StressTest onlyTrial(long number) {
    if (number < 0) {
      throw new IguazuException("trials are numbered from 0, so there is no trial " + number);
    }
    this.onlyTrial = number;
    return this;
  }

  /** Has the figures so far reported a few times a second, on the thread that runs the test. */
  public StressTest progress(Consumer<StressReport> progress) {
    this.progress = progress;
    return this;
  }

  /** Runs the test. A query that is not valid is an error, and not a violation. */
  public StressReport run() {
    Baseline baseline = new Baseline();
    StressReport report;
    try (Rig rig = new Rig(planner, threads)) {
      Catalog catalog = rig.inline.catalog();
      queries.forEach(query ->
          new ParsedQuery(query.text(), query.start()).bind(catalog.schema(), null, Target.LOCAL));
      report =
          new StressRun(
                  this,
                  rig,
                  baseline,
                  queries.isEmpty() ? Workload.generated() : Workload.of(queries, catalog))
              .run();
    }
    if (report.refused() == report.trials() && report.violations().isEmpty()) {
      throw new IguazuException(
          "nothing was tested, as none of the queries has a plan under these options");
    }
    // A search that hangs keeps its thread, which would only say the same again.
    String leak = report.violations().isEmpty() ? baseline.leakAfterClosing() : null;
    return leak == null ? report : report.withViolation(new Violation(leak, null));
  }
}
