package dev.iguazu.planner;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.scheduler.SearchResult;
import dev.iguazu.sql.binder.Footprint;
import dev.iguazu.sql.binder.ParsedQuery;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a request to its plan: from the cache, from the store or by a search. Thread-safe. */
final class Answering {
  private static final Duration FOR_EVER = Duration.ofNanos(Long.MAX_VALUE);

  private final Optimizer optimizer;
  private final @Nullable PlanCache cache;
  private final @Nullable StoredPlans stored;
  private final @Nullable Fingerprints fingerprints;

  Answering(Optimizer optimizer, long cacheBytes, @Nullable PlanStore store) {
    this.optimizer = optimizer;
    this.cache = cacheBytes == 0 ? null : new PlanCache(cacheBytes);
    this.stored = store == null ? null : new StoredPlans(store);
    this.fingerprints = cache == null && stored == null ? null : new Fingerprints();
  }

  /** Takes the {@link System#nanoTime} of the request's arrival, from which its times count. */
  Plan answer(Request.Subject subject, Catalog catalog, SearchOptions options, long arrival) {
    Task task = new Task(catalog, options, arrival);
    Plan plan =
        switch (subject) {
          case Request.Text text -> task.answer(text);
          case Request.Tree tree ->
              task.search(tree.query(), List.of(), catalog.statisticsFor(tree.tables()));
        };
    return plan.withPlanningTime(task.elapsed());
  }

  private final class Task {
    private final Catalog catalog;
    private final SearchOptions options;
    private final long arrival;

    Task(Catalog catalog, SearchOptions options, long arrival) {
      this.catalog = catalog;
      this.options = options;
      this.arrival = arrival;
    }

    Plan answer(Request.Text text) {
      String signature = fingerprints == null ? null : options.signature();
      if (signature == null) {
        return search(bind(text));
      }
      Fingerprints digests = requireNonNull(fingerprints);
      Question question = new Question(text.sql().text(), text.values(), signature);
      Plan cached = cache == null ? null : cache.find(question, catalog, digests);
      if (cached != null) {
        return cached.servedFrom(Plan.Origin.CACHE);
      }
      StoredPlans.Hit hit = stored == null ? null : stored.find(question, catalog, digests);
      if (hit != null) {
        return once(question, hit.grounds(), hit::plan);
      }
      ParsedQuery.Bound bound = bind(text);
      Footprint footprint = bound.footprint();
      Grounds grounds = Grounds.of(footprint.lookups(), footprint.found(), catalog, digests);
      return footprint.readsClock() || grounds.fingerprint() == null
          ? search(bound)
          : once(question, grounds, () -> searchAndStore(question, bound, grounds));
    }

    private ParsedQuery.Bound bind(Request.Text text) {
      return text.parse().bind(catalog.schema(), text.values(), options.target());
    }

    private Plan once(Question question, Grounds grounds, Supplier<Plan> making) {
      if (cache == null) {
        return making.get();
      }
      Duration patience =
          Collections.min(List.of(leftOf(options.timeout()), leftOf(options.deadline())));
      return cache.once(question, grounds, patience, making);
    }

    private Plan searchAndStore(Question question, ParsedQuery.Bound bound, Grounds grounds) {
      Plan plan = search(bound.query(), bound.parameters(), grounds.statistics());
      if (stored != null && !plan.timedOut()) {
        stored.put(question, grounds, plan);
      }
      return plan;
    }

    private Plan search(ParsedQuery.Bound bound) {
      return search(
          bound.query(), bound.parameters(), catalog.statisticsFor(bound.footprint().found()));
    }

    Plan search(Query query, List<DataType> parameters, Statistics statistics) {
      SearchResult result = optimizer.optimize(query, statistics, options, elapsed());
      return new Plan(
          result.plan(),
          query.outputs(),
          query.ordering(),
          options.target(),
          parameters,
          result.exact(),
          result.timedOut(),
          result.warnings(),
          result.counts(),
          result.report(),
          Plan.Origin.SEARCH,
          Duration.ZERO);
    }

    private Duration leftOf(@Nullable Duration allowed) {
      return allowed == null ? FOR_EVER : allowed.minus(elapsed());
    }

    Duration elapsed() {
      return Duration.ofNanos(System.nanoTime() - arrival);
    }
  }
}
