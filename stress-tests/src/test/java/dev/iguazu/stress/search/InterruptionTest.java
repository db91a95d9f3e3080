package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import dev.iguazu.xforms.rule.Rule;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Timeouts, cancellation, closing, and rules that misbehave. Nothing here depends on speed. */
@Timeout(120)
class InterruptionTest {
  private static final SyntheticJoin STAR = SyntheticJoin.of(JoinShape.STAR, 14, 1);
  private static final SourceText SQL = SourceText.of("star", STAR.sql());
  private static final SourceText FILTERED =
      SourceText.of("filtered", "SELECT n FROM generate_series(1, 9) s (n) WHERE n > 1");

  /** Holds up the first thread that fires it. */
  private static final class Stall implements Exploration<Relation> {
    final CompletableFuture<Boolean> reached = new CompletableFuture<>();
    final CompletableFuture<Boolean> released = new CompletableFuture<>();

    @Override
    public String description() {
      return "Waits";
    }

    @Override
    public Pattern<Relation> pattern() {
      return Pattern.ANY;
    }

    @Override
    public Relation transform(Relation binding) {
      if (reached.complete(true)) {
        released.join();
      }
      return binding;
    }

    CompletableFuture<Plan> begin(Planner planner) {
      CompletableFuture<Plan> plan =
          planner.planAsync(
              Request.of(SQL)
                  .withCatalog(STAR.catalog())
                  .withOptions(SearchOptions.DEFAULT.withAddedRules(List.of(this))));
      reached.join();
      return plan;
    }
  }

  private record Rewriting(UnaryOperator<Relation> change) implements Rewrite<Filter> {
    @Override
    public String description() {
      return "Changes filters";
    }

    @Override
    public Pattern<Filter> pattern() {
      return Pattern.of(Filter.class);
    }

    @Override
    public Relation transform(Filter filter) {
      return change.apply(filter);
    }
  }

  private record Exploring(Function<Filter, Relation> change) implements Exploration<Filter> {
    @Override
    public String description() {
      return "Adds to filters";
    }

    @Override
    public Pattern<Filter> pattern() {
      return Pattern.of(Filter.class);
    }

    @Override
    public Relation transform(Filter filter) {
      return change.apply(filter);
    }
  }

  @Test
  void aTimeoutEndsTheHeuristicsWhateverTheirEffort() {
    SyntheticJoin chain = SyntheticJoin.of(JoinShape.CHAIN, 100, 1);
    try (Planner planner =
        Planner.builder().cacheBytes(0).driver(Driver.SIMULATION).threads(4).build()) {
      for (int millis : List.of(0, 1, 10, 200)) {
        SearchOptions options =
            SearchOptions.DEFAULT.withEffort(1e9).withTimeout(Duration.ofMillis(millis));
        Plan plan =
            planner.plan(
                Request.of(SourceText.of("chain", chain.sql()))
                    .withCatalog(chain.catalog())
                    .withOptions(options));

        assertThat(plan.timedOut()).isTrue();
      }
    }
  }

  @Test
  void aLaterTimeoutNeverGivesAWorsePlanThanGreedy() {
    try (Planner planner =
        Planner.builder().cacheBytes(0).driver(Driver.SIMULATION).threads(4).build()) {
      Plan greedy =
          planner.plan(
              Request.of(SQL)
                  .withCatalog(STAR.catalog())
                  .withOptions(SearchOptions.DEFAULT.withJoinOrder(JoinOrder.GREEDY)));
      Plan best =
          planner.plan(
              Request.of(SQL).withCatalog(STAR.catalog()).withOptions(SearchOptions.DEFAULT));
      Set<Boolean> timedOut = new HashSet<>();
      for (int micros = 0; micros < 3000; micros += 50) {
        SearchOptions options =
            SearchOptions.DEFAULT.withSeed(micros).withTimeout(Duration.ofNanos(1000L * micros));
        Plan plan = planner.plan(Request.of(SQL).withCatalog(STAR.catalog()).withOptions(options));

        assertThat(plan.cost()).isBetween(best.cost(), greedy.cost());
        assertThat(plan.exact()).isNotEqualTo(plan.timedOut());
        assertThat(
                planner
                    .plan(Request.of(SQL).withCatalog(STAR.catalog()).withOptions(options))
                    .root())
            .as("the replay")
            .isEqualTo(plan.root());
        timedOut.add(plan.timedOut());
      }
      assertThat(timedOut).hasSize(2);
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = JoinOrder.class,
      names = {"EXHAUSTIVE", "TRANSFORM"})
  void anyJoinOrderHeedsTheTimeout(JoinOrder order) {
    try (Planner planner = Planner.builder().cacheBytes(0).build()) {
      Plan plan =
          planner.plan(
              Request.of(SQL)
                  .withCatalog(STAR.catalog())
                  .withOptions(
                      SearchOptions.DEFAULT.withJoinOrder(order).withTimeout(Duration.ZERO)));

      assertThat(plan.timedOut()).isTrue();
      assertThat(plan.root().relations()).hasSize(14);
      assertThat(plan.counts().joinPairs()).isEqualTo(13);
    }
  }

  @Test
  void otherQueriesGoOnWhileEveryActorIsStalled() {
    try (Planner planner = onOneActor()) {
      Plan expected =
          planner.plan(
              Request.of(SQL).withCatalog(STAR.catalog()).withOptions(SearchOptions.DEFAULT));
      Stall stall = new Stall();
      CompletableFuture<Plan> stalled = stall.begin(planner);

      assertThat(
              planner
                  .plan(
                      Request.of(SQL)
                          .withCatalog(STAR.catalog())
                          .withOptions(SearchOptions.DEFAULT))
                  .root())
          .isEqualTo(expected.root());
      stall.released.complete(true);
      assertThat(stalled.join().root()).isEqualTo(expected.root());
    }
  }

  @Test
  void closingFailsAQueryThatIsUnderWayAndAnyLaterOne() {
    Planner planner = onOneActor();
    Stall stall = new Stall();
    CompletableFuture<Plan> underWay = stall.begin(planner);
    CompletableFuture<Plan> ended = underWay.whenComplete((_, _) -> stall.released.complete(true));

    planner.close();
    stall.released.complete(true);

    assertThatThrownBy(ended::join).hasMessageContaining("the planner is closed");
    assertThatThrownBy(() -> planner.plan("SELECT 1")).hasMessage("the planner is closed");
    assertThatThrownBy(planner.planAsync("SELECT 1")::join)
        .hasMessageContaining("the planner is closed");
  }

  @Test
  void cancellingAFutureStopsItsSearch() {
    CompletableFuture<Thread> caller = new CompletableFuture<>();
    CompletableFuture<Boolean> interrupted = new CompletableFuture<>();
    Rule waiting =
        new Rewriting(filter -> {
          caller.complete(Thread.currentThread());
          assertThatThrownBy(() -> new CountDownLatch(1).await())
              .isInstanceOf(InterruptedException.class);
          interrupted.complete(true);
          Thread.currentThread().interrupt();
          return filter;
        });
    try (Planner planner = Planner.builder().cacheBytes(0).build()) {
      CompletableFuture<Plan> plan =
          planner.planAsync(
              Request.of(FILTERED)
                  .withCatalog(Catalog.EMPTY)
                  .withOptions(SearchOptions.DEFAULT.withAddedRules(List.of(waiting))));
      caller.join();

      plan.cancel(true);

      assertThat(interrupted.join()).isTrue();
      assertThat(planner.planAsync("SELECT 1").join().exact()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(Driver.class)
  void anInterruptCancelsAndIsKept(Driver driver) {
    try (Planner planner = Planner.builder().cacheBytes(0).driver(driver).threads(2).build()) {
      Thread caller = Thread.currentThread();
      Rule interrupting =
          new Exploring(filter -> {
            caller.interrupt();
            return filter;
          });

      assertThatThrownBy(() ->
              planner.plan(
                  Request.of(FILTERED)
                      .withCatalog(Catalog.EMPTY)
                      .withOptions(SearchOptions.DEFAULT.withAddedRules(List.of(interrupting)))))
          .hasMessage("planning was cancelled");
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @ParameterizedTest
  @EnumSource(
      value = Driver.class,
      names = {"INLINE", "ACTORS", "SIMULATION"})
  void rulesThatWouldNeverEndFailTheirQuery(Driver driver) {
    try (Planner planner = Planner.builder().cacheBytes(0).driver(driver).threads(2).build()) {
      Consumer<Rule> plan =
          rule ->
              planner.plan(
                  Request.of(FILTERED)
                      .withCatalog(Catalog.EMPTY)
                      .withOptions(SearchOptions.DEFAULT.withAddedRules(List.of(rule))));
      Function<Filter, Relation> longer =
          filter ->
              new Filter(
                  filter.input(), Lists.concatenate(filter.conditions(), List.of(Literal.TRUE)));

      assertThatThrownBy(
              () -> plan.accept(new Rewriting(filter -> filter.withInputs(filter.inputs()))))
          .hasMessageContaining("last by Rewriting");
      assertThatThrownBy(() -> plan.accept(new Exploring(longer)))
          .hasMessageContaining("rule Exploring keeps finding");
      assertThatThrownBy(
              () -> plan.accept(new Exploring(filter -> Project.keeping(filter, filter.columns()))))
          .hasMessageContaining("wait for each other");
    }
  }

  private static Planner onOneActor() {
    return Planner.builder().cacheBytes(0).driver(Driver.ACTORS).threads(1).build();
  }
}
