package dev.iguazu.executor;

import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Collector;
import dev.iguazu.executor.pipeline.Delivery;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Workers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs plans in parallel. Any number of threads may use one executor, and then share its pool.
 * Interrupting a thread cancels its query, and leaves the thread interrupted.
 */
public final class Executor implements AutoCloseable {
  private final Workers pool;
  private final AtomicBoolean isClosed;
  private final long memoryLimit;

  /** Makes an executor that runs a query on at most so many threads, the caller's included. */
  public Executor(int threads) {
    this(threads, Granularity.DEFAULT);
  }

  public Executor(int threads, Granularity granularity) {
    this(new Workers(threads, granularity), new AtomicBoolean(), Long.MAX_VALUE);
  }

  private Executor(Workers pool, AtomicBoolean isClosed, long memoryLimit) {
    this.pool = pool;
    this.isClosed = isClosed;
    this.memoryLimit = memoryLimit;
  }

  /** Returns this executor with a limit on the bytes of each query. */
  public Executor withMemoryLimit(long bytes) {
    return new Executor(pool, isClosed, bytes);
  }

  /**
   * Runs a plan to its end. If it fails, none of its work is still running when this method throws.
   *
   * @param outputs the columns of the result, all among the root's
   */
  public Result execute(PlanNode root, List<Column> outputs, Tables tables) {
    return run(
        root,
        tables,
        null,
        (last, workers) -> new Result(Collector.collect(last, outputs, workers)));
  }

  /**
   * Runs a plan likewise, but hands its rows on in parts as they come, and keeps none. The
   * recipient is called on any of the query's threads, one at a time and in the order of the rows.
   */
  public void stream(
      PlanNode root, List<Column> outputs, Tables tables, Consumer<Result> recipient) {
    run(
        root,
        tables,
        null,
        (last, workers) -> {
          Delivery.run(last, outputs, rows -> recipient.accept(new Result(rows)), workers);
          return true;
        });
  }

  /** Runs a plan likewise, and returns what each operator did in place of the rows. */
  public Profile profile(PlanNode root, List<Column> outputs, Tables tables) {
    Profiler profiler = new Profiler(root);
    return run(
        root,
        tables,
        profiler,
        (last, workers) -> {
          Delivery.run(last, outputs, _ -> {}, workers);
          return profiler.finish();
        });
  }

  private <T> T run(
      PlanNode root,
      Tables tables,
      @Nullable Profiler profiler,
      BiFunction<Pipeline, Workers, T> finish) {
    if (isClosed.get()) {
      throw new IllegalStateException("the executor is closed");
    }
    Workers workers = pool.forQuery(memoryLimit);
    return MemoryFailure.blaming(
        () -> "holding the result",
        workers,
        () ->
            finish.apply(
                new PlanRunner(root, tables, workers, profiler, Map.of()).lastPipeline(), workers));
  }

  @Override
  public void close() {
    isClosed.set(true);
    pool.close();
  }
}
