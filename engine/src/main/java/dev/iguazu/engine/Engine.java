package dev.iguazu.engine;

import dev.iguazu.executor.Executor;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.PlanStore;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Owns the threads that plan and execute, and the data that has been loaded. For one thread at a
 * time.
 */
public final class Engine implements AutoCloseable {
  private final int threads;
  private final Planner planner;
  private final boolean hasStore;
  private final Executor executor;
  private final @Nullable FileTables files;

  /** Makes an engine over a folder of data files, or over none. */
  public Engine(int threads, Driver driver, @Nullable Path data) {
    this(threads, driver, data, Granularity.DEFAULT, null);
  }

  /** Likewise, with other sizes of the executor's units of work, and perhaps a store for plans. */
  public Engine(
      int threads,
      Driver driver,
      @Nullable Path data,
      Granularity granularity,
      @Nullable PlanStore store) {
    this.hasStore = store != null;
    this.threads = threads;
    this.files = data == null ? null : new FileTables(new DataFolder(data), threads);
    this.planner =
        Planner.builder().threads(threads).driver(driver).cacheBytes(0).planStore(store).build();
    this.executor = new Executor(threads, granularity);
  }

  /**
   * Starts a script. What it defines or changes lasts only for the session, while loaded files are
   * shared.
   */
  public Session newSession(Catalog catalog) {
    return new Session(planner, hasStore, executor, new Database(catalog, files, threads));
  }

  @Override
  public void close() {
    planner.close();
    executor.close();
  }
}
