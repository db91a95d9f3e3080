package dev.iguazu.scheduler;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.statistics.Statistics;
import java.util.List;

/** Finds the cheapest plan for a query. Thread-safe: all callers share one set of actors. */
public final class Optimizer implements AutoCloseable {
  public static final int MOST_THREADS = 256;

  private final int threads;
  private final Driver driver;
  private final ActorPool actors;

  /** Makes an optimizer with so many worker actors. */
  public Optimizer(int threads, Driver driver) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new IguazuException("threads must be from 1 to " + MOST_THREADS + ", not " + threads);
    }
    this.threads = threads;
    // One actor would only do the caller's work while the caller waits.
    this.driver = driver != Driver.ACTORS && threads == 1 ? Driver.INLINE : driver;
    this.actors = new ActorPool(threads);
    if (this.driver == Driver.EAGER || this.driver == Driver.ACTORS) {
      actors.start();
    }
  }

  public SearchResult optimize(Query query, Statistics statistics, SearchOptions options) {
    actors.checkOpen();
    try {
      return new QueryPlanning(statistics, options, threads + 1, this::run).plan(query);
    } catch (StackOverflowError e) {
      throw new PlanningException("the query is nested too deeply to plan", e);
    }
  }

  private SearchCounts run(Search search, Job first) {
    InlineWorker caller = new InlineWorker(search, threads, first);
    List<Job> unfinished =
        caller.runUntil(
            () ->
                switch (driver) {
                  case INLINE -> false;
                  case ACTORS -> true;
                  case EAGER -> search.isBig();
                  case ADAPTIVE -> search.isBig() && actors.start();
                });
    List<Long> jobsByActor = unfinished.isEmpty() ? List.of() : actors.finish(search, unfinished);
    search.awaitEnd();
    return search.counts(caller.jobsRun(), jobsByActor);
  }

  /** Fails the searches that are on the actors, and stops the actors. */
  @Override
  public void close() {
    actors.close();
  }
}
