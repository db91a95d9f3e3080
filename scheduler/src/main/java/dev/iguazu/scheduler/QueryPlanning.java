package dev.iguazu.scheduler;

import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.costing.Estimator;
import dev.iguazu.memo.Goal;
import dev.iguazu.xforms.Normalizer;
import java.util.List;

/** Plans one query: a search for each common table that needs one, and then one for the rest. */
final class QueryPlanning {
  /** Runs a search from its first job to its end, and says who ran how many jobs. */
  @FunctionalInterface
  interface Running {
    SearchCounts run(Search search, Job first);
  }

  private final SearchOptions options;
  private final Estimator estimator;
  private final int workers;
  private final Running running;
  private SearchCounts counts = new SearchCounts(0, 0, 0, List.of());
  private boolean exact = true;

  QueryPlanning(Statistics statistics, SearchOptions options, int workers, Running running) {
    this.options = options;
    this.estimator = new Estimator(statistics, options.cardinalities());
    this.workers = workers;
    this.running = running;
  }

  SearchResult plan(Query query) {
    CommonTables tables = new CommonTables(options, estimator, tree -> search(tree, Ordering.ANY));
    PlanNode plan = tables.around(search(tables.resolve(query.root()), query.ordering()).plan());
    ColumnSet outputs = ColumnSet.of(query.outputs().stream().map(Query.Output::column).toList());
    return new SearchResult(plan.narrowedTo(outputs), exact, counts);
  }

  private CommonTables.Planned search(Relation tree, Ordering ordering) {
    Search search = new Search(estimator, options, workers);
    Goal goal =
        new Goal(search.memo().insert(Normalizer.normalize(tree, options.rules())), ordering);
    counts = counts.plus(running.run(search, new FinishSearch(goal)));
    exact &= search.isExact();
    PlanNode winner = goal.winner();
    if (winner == null) {
      throw MissingImplementation.in(goal.group());
    }
    return new CommonTables.Planned(winner, goal.group().estimate());
  }
}
