package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.IguazuException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * A fixed pool of threads that help whoever calls it. The caller works too and never waits for a
 * helper to start, so queries may share the pool, and small work never leaves the caller's thread.
 */
public final class Workers implements AutoCloseable {
  /** Work on few rows may still be long. After this time it is worth waking the helpers. */
  private static final long SOLO_NANOS = 200_000;

  private static final int MAX_PARTITIONS = 256;

  /** Work on the rows from one number up to another. */
  public interface RangeTask {
    void run(int from, int to);
  }

  private final int threads;
  private final Granularity granularity;
  private final ExecutorService helpers;
  private final Allowance allowance;

  public Workers(int threads, Granularity granularity) {
    if (threads < 1) {
      throw new IguazuException("the number of threads must be at least 1, not " + threads);
    }
    this.threads = threads;
    this.granularity = granularity;
    int poolSize = Math.max(1, threads - 1);
    this.helpers =
        new ThreadPoolExecutor(
            poolSize,
            poolSize,
            0,
            TimeUnit.SECONDS,
            new EagerQueue(),
            Thread.ofPlatform().name("iguazu-executor-", 1).daemon().factory(),
            new ThreadPoolExecutor.DiscardPolicy());
    this.allowance = new Allowance(null, Long.MAX_VALUE);
  }

  private Workers(Workers pool, Allowance allowance) {
    this.threads = pool.threads;
    this.granularity = pool.granularity;
    this.helpers = pool.helpers;
    this.allowance = allowance;
  }

  /** Returns the same threads for a query of the calling thread, which may hold so many bytes. */
  public Workers forQuery(long memoryLimit) {
    return new Workers(this, new Allowance(Thread.currentThread(), memoryLimit));
  }

  /** Returns the same threads for work whose memory belongs to a table, and not to the query. */
  public Workers withoutLimit() {
    return new Workers(this, allowance.withoutLimit());
  }

  public Allowance allowance() {
    return allowance;
  }

  public int threads() {
    return threads;
  }

  public Granularity granularity() {
    return granularity;
  }

  /** Returns into how many parts to split work on so many rows: a power of two. */
  public int partitionCount(long rows) {
    return Integer.highestOneBit(
        Math.clamp(4 * rows / granularity.morselRows(), 1, MAX_PARTITIONS));
  }

  /** Runs tasks 0 to {@code taskCount - 1}, which together handle about so many rows. */
  public void forEach(int taskCount, long rows, IntConsumer task) {
    if (taskCount == 1) {
      task.accept(0);
    } else {
      run(
          new Job(taskCount),
          rows,
          () ->
              index -> {
                allowance.checkNotCancelled();
                task.accept(index);
              });
    }
  }

  /** Returns the result of each task, as {@link #forEach} runs them. */
  public <T> List<T> map(int taskCount, long rows, IntFunction<T> task) {
    List<T> results = new ArrayList<>(Collections.nCopies(taskCount, null));
    forEach(taskCount, rows, index -> results.set(index, task.apply(index)));
    return results;
  }

  /** Runs a task on each morsel of so many rows. */
  public void forEachRange(int rows, RangeTask task) {
    int step = granularity.morselRows();
    forEach(
        Math.ceilDiv(rows, step),
        rows,
        index -> task.run(index * step, index * step + Math.min(step, rows - index * step)));
  }

  /** Does a job, with a worker of its own for each thread that takes part. */
  void run(Job job, long rows, Supplier<? extends IntConsumer> newWorker) {
    boolean isLarge = 2 * rows >= granularity.morselRows();
    long started = System.nanoTime();
    job.work(
        newWorker,
        new Runnable() {
          private boolean alone = true;

          @Override
          public void run() {
            if (alone && (isLarge || System.nanoTime() - started > SOLO_NANOS)) {
              alone = false;
              for (int i = Math.min(threads - 1, job.unclaimed()); i > 0; i--) {
                helpers.execute(() -> job.help(newWorker));
              }
            }
          }
        });
    job.finish();
  }

  @Override
  public void close() {
    helpers.close();
  }
}
