package dev.iguazu.scheduler;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.hint.HintCheck;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.PlanVerifier;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.costing.ClusterCostModel;
import dev.iguazu.costing.Estimator;
import dev.iguazu.costing.RowHints;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.memo.Group;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.xforms.Normalizer;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.distribute.Placement;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Plans one query: a search for each common table that needs one, and then one for the rest. */
final class QueryPlanning {
  /** Runs a search from its first job until it is over, and says who ran how many jobs. */
  @FunctionalInterface
  interface Running {
    SearchCounts run(Search search, Job first);
  }

  private final SearchOptions options;
  private final RowHints rowHints;
  private final Estimator estimator;
  private final RuleLog log;
  private final Map<Group, GroupReport> memo = new LinkedHashMap<>();
  private final QueryWatch watch;
  private final int workers;
  private final Running running;
  private SearchCounts counts = SearchCounts.NONE;
  private JobTimes times = JobTimes.NONE;
  private boolean exact = true;

  QueryPlanning(
      Statistics statistics,
      SearchOptions options,
      QueryWatch watch,
      int workers,
      Running running) {
    this.watch = watch;
    this.options = options.asSearched();
    this.rowHints = RowHints.among(options.hints());
    this.estimator =
        new Estimator(statistics, options.cardinalities(), rowHints, options.estimator());
    this.log = options.inspection().newLog();
    this.workers = workers;
    this.running = running;
  }

  SearchResult plan(Query query) {
    CommonTables tables =
        new CommonTables(options, estimator, log, tree -> search(tree, Ordering.ANY));
    PlanNode plan = tables.around(search(tables.resolve(query.root()), query.ordering()).plan());
    ColumnSet outputs = ColumnSet.of(Lists.map(query.outputs(), Query.Output::column));
    plan =
        new Refiner(options.rules(), options.costModel(), estimator, log)
            .refine(plan.narrowedTo(outputs));
    if (options.costModel() instanceof ClusterCostModel(CostModel local, int nodes)) {
      plan = Placement.of(plan, query.ordering(), options.rules(), local, nodes, log);
    }
    if (options.audits()) {
      PlanVerifier.verify(plan, query.ordering());
    }
    List<RuleLog.Tally> tallies = options.inspection().ruleStatistics() ? log.tallies() : List.of();
    return new SearchResult(
        plan,
        exact && !watch.hasTimedOut(),
        watch.hasTimedOut(),
        HintCheck.unfollowed(options.hints(), plan, rowHints.applied()),
        counts,
        new SearchReport(tallies, log.firings(), List.copyOf(memo.values()), times));
  }

  private CommonTables.Planned search(Relation tree, Ordering ordering) {
    Search search = new Search(estimator, options, log, watch, workers);
    Goal goal =
        new Goal(
            search.memo().insert(Normalizer.normalize(tree, options.rules(), log, watch)),
            ordering);
    long start = System.nanoTime();
    SearchCounts jobs = running.run(search, new FinishSearch(goal));
    JobClock clock = search.clock();
    if (clock != null) {
      times = times.then(clock.times(Duration.ofNanos(System.nanoTime() - start)));
    }
    search.checkOutcome(goal.group());
    counts = counts.plus(jobs).plus(search.counts());
    exact &= search.isExact();
    if (options.inspection().memo()) {
      GroupReport.collect(goal.group(), search, memo);
    }
    PlanNode winner = goal.winner();
    if (winner == null) {
      throw MissingImplementation.in(goal.group());
    }
    return new CommonTables.Planned(winner, goal.group().estimate());
  }
}
