package dev.iguazu.benchmarks;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.io.IOException;

/** Iguazu over a workload's files, which it keeps in memory once a query has read them. */
final class LoadedIguazu implements AutoCloseable {
  private final Engine engine;
  private final Session session;

  LoadedIguazu(StoredWorkload workload, int threads) throws IOException {
    engine = new Engine(threads, Driver.ADAPTIVE, workload.folder());
    session = engine.newSession(workload.catalog());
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
