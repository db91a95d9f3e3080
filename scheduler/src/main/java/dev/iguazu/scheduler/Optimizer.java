package dev.iguazu.scheduler;

import dev.iguazu.algebra.DeepStack;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.statistics.Statistics;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest plan for a query. Thread-safe: all callers share one set of actors.
 *
 * @hidden
 */
public final class Optimizer implements AutoCloseable {
  public static final int MOST_THREADS = 256;

  private final int threads;
  private final Driver driver;
  private final ActorPool actors;
  private final AtomicInteger underWay = new AtomicInteger();

  /** Makes an optimizer with so many worker actors, in a host's system or else in their own. */
  public Optimizer(int threads, Driver driver, @Nullable ClassicActorSystemProvider host) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new IguazuException("threads must be from 1 to " + MOST_THREADS + ", not " + threads);
    }
    boolean mayHandOver = driver == Driver.ADAPTIVE || driver == Driver.EAGER;
    this.threads = threads;
    // One actor would only do the caller's work while the caller waits.
    this.driver = mayHandOver && threads == 1 ? Driver.INLINE : driver;
    this.actors = new ActorPool(threads, host);
    if (this.driver == Driver.EAGER || this.driver == Driver.ACTORS) {
      actors.start();
    }
  }

  /**
   * Interrupting the caller's thread cancels the search, and leaves the thread interrupted.
   *
   * @param spent how much of the timeout and the deadline has passed
   */
  public SearchResult optimize(
      Query query, Statistics statistics, SearchOptions options, Duration spent) {
    return DeepStack.call(() -> plan(query, statistics, options, spent));
  }

  private SearchResult plan(
      Query query, Statistics statistics, SearchOptions options, Duration spent) {
    Simulation simulation =
        driver == Driver.SIMULATION ? new Simulation(options.seed(), threads) : null;
    QueryWatch watch =
        new QueryWatch(
            options,
            simulation == null ? spent : Duration.ZERO,
            simulation == null ? System::nanoTime : simulation::nanoTime,
            actors::checkOpen);
    QueryPlanning.Running running =
        simulation == null
            ? this::run
            : (search, first) -> SearchCounts.ofJobs(0, simulation.run(search, first));
    underWay.incrementAndGet();
    try {
      watch.check();
      return new QueryPlanning(
              statistics, options.withHints(query.hints()), watch, threads + 1, running)
          .plan(query);
    } catch (StackOverflowError e) {
      throw new PlanningException("the query is nested too deeply to plan", e);
    } catch (OutOfMemoryError e) {
      throw new PlanningException("planning ran out of memory", e);
    } finally {
      underWay.decrementAndGet();
      watch.abandon();
    }
  }

  private SearchCounts run(Search search, Job first) {
    InlineWorker caller = new InlineWorker(search, threads, first);
    List<Job> unfinished =
        caller.runUntil(() ->
            switch (driver) {
              case INLINE, SIMULATION -> false;
              case ACTORS -> true;
              case EAGER -> search.isBig();
              // While each core has a query of its own, sharing one out only adds work.
              case ADAPTIVE -> search.isBig() && underWay.get() < threads && actors.start();
            });
    if (unfinished.isEmpty()) {
      return SearchCounts.ofJobs(caller.jobsRun(), List.of());
    }
    List<Lane> lanes = actors.finish(search, unfinished);
    return SearchCounts.ofJobs(
        caller.jobsRun() + lanes.getLast().jobsRun(), lanes.subList(0, threads));
  }

  public void checkOpen() {
    actors.checkOpen();
  }

  /** Fails the queries under way, and stops the actors. */
  @Override
  public void close() {
    actors.close();
  }
}
