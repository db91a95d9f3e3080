package dev.iguazu.planner;

import dev.iguazu.algebra.IguazuException;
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

/**
 * Turns SQL into plans. One planner serves any number of threads, and owns the workers that search
 * for them until it is closed. A query that fails throws an {@link IguazuException} and affects no
 * other.
 */
public final class Planner implements AutoCloseable {
  private final Catalog catalog;
  private final SearchOptions options;
  private final Optimizer optimizer;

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

  /** Plans one query. */
  public Plan plan(SourceText sql, Catalog catalog, SearchOptions options) {
    long start = System.nanoTime();
    if (!(Sql.bind(sql, catalog.schema()) instanceof Statement.Select(Query query))) {
      throw new SourceException(
          sql.start(), "only a query has a plan; a definition belongs in the catalog");
    }
    return plan(query, catalog.statistics(), options, Duration.ofNanos(System.nanoTime() - start));
  }

  /** Plans a query that is already bound. The time that this took counts as planning. */
  public Plan plan(
      Query query, Statistics statistics, SearchOptions options, Duration bindingTime) {
    long start = System.nanoTime();
    SearchResult result = optimizer.optimize(query, statistics, options);
    Duration time = bindingTime.plusNanos(System.nanoTime() - start);
    return new Plan(
        result.plan(), query.outputs(), result.exact(), result.counts(), result.report(), time);
  }

  @Override
  public void close() {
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
