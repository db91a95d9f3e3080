package dev.iguazu.executor;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.storage.StoredTable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs plans in parallel. Any number of threads may use one executor, and then share its pool. */
public final class Executor implements AutoCloseable {
  private final Workers workers;
  private volatile boolean closed;

  /** Makes an executor that runs a query on at most so many threads, the caller's included. */
  public Executor(int threads) {
    this(threads, Granularity.DEFAULT);
  }

  public Executor(int threads, Granularity granularity) {
    workers = new Workers(threads, granularity);
  }

  /**
   * Runs a plan to its end. If it fails, none of its work is still running when this method throws.
   *
   * @param outputs the columns of the result, all among the root's
   * @param tables gives a table by its name, and is called on this thread only
   */
  public Result execute(PlanNode root, List<Column> outputs, Function<String, StoredTable> tables) {
    return run(root, outputs, tables, null);
  }

  /** Runs a plan likewise, and returns what each operator did in place of the rows. */
  public Profile profile(
      PlanNode root, List<Column> outputs, Function<String, StoredTable> tables) {
    Profiler profiler = new Profiler(root);
    run(root, outputs, tables, profiler);
    return profiler.finish();
  }

  private Result run(
      PlanNode root,
      List<Column> outputs,
      Function<String, StoredTable> tables,
      @Nullable Profiler profiler) {
    if (closed) {
      throw new IllegalStateException("the executor is closed");
    }
    try {
      Pipeline last = new PlanRunner(tables, workers, profiler).pipelineOf(root);
      return new Result(Collector.collect(last, outputs, workers));
    } catch (OutOfMemoryError error) {
      throw new IguazuException("the query needs more memory than the Java heap has", error);
    }
  }

  @Override
  public void close() {
    closed = true;
    workers.close();
  }
}
