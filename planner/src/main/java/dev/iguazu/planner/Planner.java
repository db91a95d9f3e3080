package dev.iguazu.planner;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.scheduler.SearchResult;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns SQL into plans. One planner serves any number of threads, and owns the workers that search
 * for them until it is closed. A query that fails throws an {@link IguazuException} and affects no
 * other.
 */
public final class Planner implements AutoCloseable {
  private final Catalog catalog;
  private final SearchOptions options;
  private final Optimizer optimizer;
  private final ExecutorService callers =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("iguazu-caller-", 1).daemon().factory());

  private Planner(Builder builder) {
    this.catalog = builder.catalog;
    this.options = builder.options;
    this.optimizer = new Optimizer(builder.threads, builder.driver);
  }

  public static Builder builder() {
    return new Builder();
  }

  /** Plans one query with the planner's own catalog and options. */
  public Plan plan(String sql) {
    return plan(SourceText.of("query", sql), catalog, options);
  }

  /** Likewise, on another thread. Cancelling the future stops the search. */
  public CompletableFuture<Plan> planAsync(String sql) {
    return planAsync(SourceText.of("query", sql), catalog, options);
  }

  /** Plans one query on another thread. Cancelling the future stops the search. */
  public CompletableFuture<Plan> planAsync(SourceText sql, Catalog catalog, SearchOptions options) {
    CompletableFuture<Plan> result = new CompletableFuture<>();
    try {
      AtomicBoolean isOver = new AtomicBoolean();
      Future<?> call =
          callers.submit(() -> {
            try {
              Plan plan = plan(sql, catalog, options);
              isOver.set(true);
              result.complete(plan);
            } catch (Throwable failure) {
              isOver.set(true);
              result.completeExceptionally(failure);
            }
          });
      // Whoever else completes the future, as orTimeout does, no longer wants the plan.
      CompletableFuture<?> unused =
          result.whenComplete((plan, failure) -> call.cancel(!isOver.get()));
    } catch (RejectedExecutionException closed) {
      result.completeExceptionally(new PlanningException("the planner is closed", closed));
    }
    return result;
  }

  /** Plans one query. Interrupting the thread cancels that. */
  public Plan plan(SourceText sql, Catalog catalog, SearchOptions options) {
    long start = System.nanoTime();
    Query query = bind(sql, catalog);
    return plan(query, catalog.statistics(), options, Duration.ofNanos(System.nanoTime() - start));
  }

  /** Checks a query against a catalog, and returns its algebra. */
  public static Query bind(SourceText sql, Catalog catalog) {
    if (Sql.bind(sql, catalog.schema()) instanceof Statement.Select(Query query)) {
      return query;
    }
    throw new SourceException(
        sql.start(), "only a query has a plan; a definition belongs in the catalog");
  }

  /** Plans a query that is already bound. The time that this took counts as planning. */
  public Plan plan(
      Query query, Statistics statistics, SearchOptions options, Duration bindingTime) {
    long start = System.nanoTime();
    SearchResult result = optimizer.optimize(query, statistics, options);
    Duration time = bindingTime.plusNanos(System.nanoTime() - start);
    return new Plan(
        result.plan(),
        query.outputs(),
        result.exact(),
        result.timedOut(),
        result.warnings(),
        result.counts(),
        result.report(),
        time);
  }

  public Catalog catalog() {
    return catalog;
  }

  public SearchOptions options() {
    return options;
  }

  /** Fails the queries under way, and stops the planner's threads. */
  @Override
  public void close() {
    callers.shutdown();
    optimizer.close();
  }

  /** A planner's settings, all of which have defaults. */
  public static final class Builder {
    private Catalog catalog = Catalog.EMPTY;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Driver driver = Driver.ADAPTIVE;
    private SearchOptions options = SearchOptions.DEFAULT;

    private Builder() {}

    public Builder catalog(Catalog catalog) {
      this.catalog = catalog;
      return this;
    }

    /** Sets the number of workers. The plan is the same for any. */
    public Builder threads(int threads) {
      if (threads < 1) {
        throw new IguazuException("the number of threads must be at least 1, not " + threads);
      }
      this.threads = threads;
      return this;
    }

    public Builder driver(Driver driver) {
      this.driver = driver;
      return this;
    }

    public Builder options(SearchOptions options) {
      this.options = options;
      return this;
    }

    public Planner build() {
      return new Planner(this);
    }
  }
}
