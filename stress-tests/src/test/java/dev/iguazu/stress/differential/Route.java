package dev.iguazu.stress.differential;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.engine.Engine;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.JoinOrder;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One way to plan and run a query. All must give the same rows. */
record Route(Machine machine, JoinOrder order, long costSeed, Set<String> disabled) {
  /** The cost seed that stands for the default cost model. */
  private static final long TRUE_COSTS = 0;

  static final Route DEFAULT = new Route(Machine.PLAIN, JoinOrder.ADAPTIVE, TRUE_COSTS, Set.of());

  enum Machine {
    PLAIN(1, Driver.INLINE, Granularity.DEFAULT.batchRows(), Granularity.DEFAULT.morselRows()),
    SINGLE_ROWS(1, Driver.SIMULATION, 1, 1),
    SIMULATED(2, Driver.SIMULATION, 3, 7),
    ACTORS(3, Driver.ACTORS, 2, 2),
    CROWDED(8, Driver.INLINE, 2, 4);

    private final int threads;
    private final Driver driver;
    private final int batchRows;
    private final int morselRows;

    Machine(int threads, Driver driver, int batchRows, int morselRows) {
      this.threads = threads;
      this.driver = driver;
      this.batchRows = batchRows;
      this.morselRows = morselRows;
    }

    Engine start() {
      return new Engine(threads, driver, null, new Granularity(batchRows, morselRows), null);
    }
  }

  /** Returns a route with all the rules, which is often the default, and one that lacks some. */
  static List<Route> forSeed(long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    // Drawn apart, so that a new rule changes no other choice of a route.
    SplittableRandom lots = random.split();
    Set<String> disabled =
        RuleCatalogue.STANDARD.rules().stream()
            .filter(rule -> lots.nextInt(isOftenNeeded(rule) ? 60 : 6) == 0)
            .map(Rule::name)
            .collect(Collectors.toCollection(TreeSet::new));
    return List.of(
        random.nextBoolean() ? DEFAULT : erratic(random, Set.of()), erratic(random, disabled));
  }

  private static boolean isOftenNeeded(Rule rule) {
    return rule.phase() != Phase.NORMALIZE && rule.phase() != Phase.EXPLORE;
  }

  private static Route erratic(SplittableRandom random, Set<String> disabled) {
    return new Route(
        List.of(Machine.values()).get(random.nextInt(Machine.values().length)),
        List.of(JoinOrder.values()).get(random.nextInt(JoinOrder.values().length)),
        random.nextLong(),
        disabled);
  }

  SearchOptions options() {
    SearchOptions options =
        SearchOptions.DEFAULT.withJoinOrder(order).withDisabledRules(disabled).withSeed(costSeed);
    return costSeed == TRUE_COSTS ? options : options.withCostModel(new ErraticCosts(costSeed));
  }

  /** Whether a failure is only that this route does not lead to a plan. */
  boolean isBlockedIn(Answer answer) {
    return answer.failure() instanceof PlanningException
        && ((!disabled.isEmpty() && answer.failedWith("no enabled rule"))
            || (order != JoinOrder.ADAPTIVE && answer.failedWith("a join of ")));
  }
}
