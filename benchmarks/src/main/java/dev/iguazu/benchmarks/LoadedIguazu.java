package dev.iguazu.benchmarks;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Iguazu with the columns that a workload reads in memory. */
final class LoadedIguazu implements AutoCloseable {
  private static final Duration WARM_UP = Duration.ofSeconds(8);

  private final List<String> queries;
  private final Engine engine;
  private final Session session;

  LoadedIguazu(StoredWorkload workload, int threads) throws IOException {
    engine = new Engine(threads, Driver.ADAPTIVE, workload.folder());
    session = engine.newSession(workload.catalog());
    queries = List.copyOf(workload.queries().values());
    // A query whose rows nobody reads only has its columns loaded and measured.
    queries.forEach(sql -> session.stream(SourceText.of("query", sql), SearchOptions.DEFAULT));
  }

  /**
   * Gives the JIT compiler time for the planner, whose code runs far less often, and for the
   * executor.
   */
  void warmUp() {
    repeat(sql -> session.prepare(SourceText.of("query", sql), SearchOptions.DEFAULT));
    repeat(this::millisToAnswer);
  }

  private void repeat(Consumer<String> action) {
    for (long start = System.nanoTime(); System.nanoTime() - start < WARM_UP.toNanos(); ) {
      queries.forEach(action);
    }
  }

  Session session() {
    return session;
  }

  /** Returns the time from a query's text to all its rows. */
  double millisToAnswer(String sql) {
    long start = System.nanoTime();
    session.run(SourceText.of("query", sql), SearchOptions.DEFAULT);
    return (System.nanoTime() - start) / 1e6;
  }

  @Override
  public void close() {
    engine.close();
  }
}
