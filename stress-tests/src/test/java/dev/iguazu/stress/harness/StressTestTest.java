package dev.iguazu.stress.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rule;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The product passes the stress test, and the test catches planners that should not pass it. */
class StressTestTest {
  private static final long TRIALS = Boolean.getBoolean("iguazu.long") ? 400_000 : 2_000;
  private static final Catalog CATALOG = Catalog.fromDdl("CREATE TABLE t (a int, b int, c int)");
  private static final String QUERY =
      "SELECT x.a, count(*) FROM t x, t y, t z, t u WHERE x.a = y.a AND y.b = z.b AND z.c = u.c AND u.a > 1 GROUP BY x.a";

  @ParameterizedTest
  @CsvSource({"2, 4, false", "5, 3, true", "64, 8, true"})
  void findsNoViolation(int threads, int clients, boolean faults) {
    StressReport report =
        StressTest.of(Planner::builder)
            .threads(threads)
            .clients(clients)
            .faults(faults)
            .seed(threads)
            .trials(TRIALS)
            .duration(Duration.ofHours(2))
            .patience(Duration.ofSeconds(20))
            .run();

    report.assertNoViolations();
    assertThat(report.trials()).isEqualTo(TRIALS);
    assertThat(report.steals()).isPositive();
    assertThat(report.latency().median())
        .isPositive()
        .isLessThanOrEqualTo(report.latency().worst());
    assertThat(report.faults().size())
        .isBetween(faults ? Fault.values().length - 2 : 0, faults ? Fault.values().length : 0);
  }

  @Test
  void aCostModelWithStateIsCaughtShrunkAndReplayed() {
    Supplier<StressTest> test =
        () -> over(SearchOptions.DEFAULT.withCostModel(new Drifting())).seed(3);

    Violation violation = test.get().trials(100).run().violations().getFirst();

    assertThat(violation.problem()).contains("a winner says");
    Violation.Occurrence at = violation.occurrence();
    assertThat(at.sql().length()).isLessThan(QUERY.length() / 2);
    assertThat(at.driver()).isEqualTo(Driver.SIMULATION);
    assertThatThrownBy(
            () -> test.get().driver(at.driver()).onlyTrial(at.trial()).run().assertNoViolations())
        .hasMessageContaining("onlyTrial(" + at.trial() + ")");
  }

  @Test
  void aRuleThatActsOtherwiseOnTheActorsIsCaught() {
    Rule rule =
        new OnWorkers(() -> {
          throw new IllegalStateException("not thread-safe");
        });

    List<Violation> violations =
        over(SearchOptions.DEFAULT.withAddedRules(List.of(rule))).trials(20).run().violations();

    assertThat(violations)
        .hasSize(1)
        .allMatch(each ->
            each.problem().contains("rule OnWorkers failed")
                && each.occurrence().driver() == Driver.ACTORS);
  }

  @Test
  void aSearchThatDoesNotEndIsCaught() {
    CompletableFuture<Boolean> release = new CompletableFuture<>();
    Rule rule = new OnWorkers(release::join);
    StressTest test =
        over(SearchOptions.DEFAULT.withAddedRules(List.of(rule)))
            .driver(Driver.ACTORS)
            .clients(1)
            .patience(Duration.ofSeconds(2));

    StressReport report =
        test.progress(
                soFar -> {
                  if (!soFar.violations().isEmpty()) {
                    release.complete(true);
                  }
                })
            .run();

    assertThat(report.violations())
        .singleElement()
        .matches(each -> each.problem().contains("did not end"));
  }

  @Test
  void aRuleThatNeverEndsIsAViolationButARefusalIsNot() {
    Exploration<Aggregate> cyclic = new Cyclic();

    assertThat(
            over(SearchOptions.DEFAULT.withAddedRules(List.of(cyclic)))
                .trials(8)
                .run()
                .violations())
        .singleElement()
        .matches(each -> each.problem().contains("wait for each other"));
    assertThatThrownBy(() ->
            over(SearchOptions.DEFAULT.withDisabledRules(Set.of("ImplementScan"))).trials(8).run())
        .hasMessageStartingWith("nothing was tested");
  }

  @Test
  void anInvalidQueryIsAnErrorAndNoViolation() {
    assertThatThrownBy(
            () -> StressTest.of(Planner::builder).queries(List.of("SELECT * FROM nowhere")).run())
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("query 1:1:15");
  }

  private static StressTest over(SearchOptions options) {
    return StressTest.of(() -> Planner.builder().catalog(CATALOG).options(options))
        .queries(List.of(QUERY))
        .threads(2);
  }

  private static final class Cyclic implements Exploration<Aggregate> {
    @Override
    public String description() {
      return "Puts a group below itself";
    }

    @Override
    public Pattern<Aggregate> pattern() {
      return Pattern.of(Aggregate.class);
    }

    @Override
    public Relation transform(Aggregate groups) {
      return Project.keeping(groups, groups.columns());
    }
  }

  private record OnWorkers(Runnable action) implements Exploration<Relation> {
    @Override
    public String description() {
      return "Misbehaves on an actor's thread";
    }

    @Override
    public Pattern<Relation> pattern() {
      return Pattern.ANY;
    }

    @Override
    public Relation transform(Relation binding) {
      if (Thread.currentThread().getName().contains("iguazu-worker")) {
        action.run();
      }
      return binding;
    }
  }

  /** Its hash joins get dearer with each call. */
  private static final class Drifting implements CostModel {
    private final AtomicLong calls = new AtomicLong();

    @Override
    public double hashJoin(double probeRows, double buildRows, double rows) {
      return (double) calls.incrementAndGet();
    }

    @Override
    public double mergeJoin(double leftRows, double rightRows, double rows) {
      return 1e9;
    }

    @Override
    public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
      return 1e9;
    }

    @Override
    public double sort(double rows) {
      return 0;
    }

    @Override
    public double other(PhysicalOperator operator, double inputRows, double rows) {
      return 0;
    }

    @Override
    public double joinInputFloor(double rows) {
      return 0;
    }

    @Override
    public double joinOutputFloor(double rows) {
      return 0;
    }
  }
}
