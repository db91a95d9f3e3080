package dev.iguazu.planner;

import dev.iguazu.algebra.OwnThreads;
import dev.iguazu.algebra.PlanningException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs asynchronous requests in order of arrival, on a few threads. A request that has run for a
 * while no longer counts as one of those few, so others start beside it and do not wait behind it.
 * Thread-safe.
 */
final class RequestQueue {
  private static final long LONG_MILLIS = 10;
  private static final int MOST_LONG_RUNNING = 256;
  private static final int IDLE_SECONDS = 10;

  private final int threads;
  private final int capacity;
  private final OwnThreads own = new OwnThreads();
  private final ThreadPoolExecutor pool;
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, own.named("timer"));

  /**
   * Fails the requests that are overdue. Callers' next steps may run there, and must not stop the
   * timer.
   */
  private final ExecutorService expiry = Executors.newCachedThreadPool(own.named("expiry"));

  private final AtomicInteger waiting = new AtomicInteger();
  private final Map<Ticket, Long> startsOfRunning = new ConcurrentHashMap<>();
  private final AtomicBoolean isResizeDue = new AtomicBoolean();

  RequestQueue(int threads, int capacity) {
    this.threads = threads;
    this.capacity = capacity;
    this.pool =
        new ThreadPoolExecutor(
            threads,
            threads + MOST_LONG_RUNNING,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            own.named("caller"));
    timer.setRemoveOnCancelPolicy(true);
  }

  int waiting() {
    return waiting.get();
  }

  /**
   * Returns the future of some planning. Whoever else completes it, by cancelling or otherwise,
   * stops that.
   *
   * @param onUnstarted hears why the planning is never to start
   */
  CompletableFuture<Plan> submit(
      Supplier<Plan> planning,
      @Nullable Duration deadline,
      boolean mayBeRefused,
      Consumer<PlanningException> onUnstarted) {
    Ticket ticket = new Ticket(planning, onUnstarted);
    if (waiting.incrementAndGet() > capacity && mayBeRefused) {
      ticket.drop(
          new PlanningException(
              PlanningException.Reason.OVERLOADED,
              "the planner is overloaded: its queue of " + capacity + " requests is full"));
      return ticket.result;
    }
    try {
      Future<?> alarm =
          deadline == null
              ? null
              : timer.schedule(
                  () -> expiry.execute(ticket::expire),
                  TimeUnit.NANOSECONDS.convert(deadline),
                  TimeUnit.NANOSECONDS);
      CompletableFuture<?> unused =
          ticket.result.whenComplete((plan, failure) -> ticket.end(alarm));
      pool.execute(ticket);
      resizeSoon();
    } catch (RejectedExecutionException closed) {
      ticket.drop(PlanningException.closed());
    }
    return ticket.result;
  }

  private void resizeSoon() {
    if (!isResizeDue.get() && isResizeDue.compareAndSet(false, true)) {
      Future<?> unused = timer.schedule(this::resize, LONG_MILLIS / 2, TimeUnit.MILLISECONDS);
    }
  }

  private void resize() {
    long longAgo = System.nanoTime() - TimeUnit.MILLISECONDS.toNanos(LONG_MILLIS);
    long longRunning =
        startsOfRunning.values().stream().filter(start -> start - longAgo < 0).count();
    pool.setCorePoolSize(threads + (int) Math.min(longRunning, MOST_LONG_RUNNING));
    isResizeDue.set(false);
    if (waiting.get() > 0) {
      resizeSoon();
    }
  }

  /** Fails the requests that wait, and waits for the threads to end. */
  void close() {
    pool.shutdown();
    timer.shutdownNow();
    expiry.shutdown();
    for (Runnable unstarted : List.copyOf(pool.getQueue())) {
      ((Ticket) unstarted).drop(PlanningException.closed());
    }
    own.awaitEnd();
  }

  /** One request. It leaves the queue once: to run, or to be dropped. */
  private final class Ticket implements Runnable {
    final CompletableFuture<Plan> result = new CompletableFuture<>();
    private final AtomicBoolean hasLeft = new AtomicBoolean();
    private final Consumer<PlanningException> onUnstarted;

    /** Sees to it that an interrupt reaches the thread only while that works on this request. */
    private final FutureTask<Plan> task;

    Ticket(Supplier<Plan> planning, Consumer<PlanningException> onUnstarted) {
      this.task = new FutureTask<>(planning::get);
      this.onUnstarted = onUnstarted;
    }

    private boolean leave() {
      boolean isFirst = hasLeft.compareAndSet(false, true);
      waiting.addAndGet(isFirst ? -1 : 0);
      return isFirst;
    }

    @Override
    public void run() {
      if (leave()) {
        startsOfRunning.put(this, System.nanoTime());
        task.run();
        if (task.state() == Future.State.SUCCESS) {
          result.complete(task.resultNow());
        } else if (task.state() == Future.State.FAILED) {
          result.completeExceptionally(task.exceptionNow());
        }
        // Only now, as the caller's own next steps may have run on this thread.
        startsOfRunning.remove(this);
      }
    }

    void drop(PlanningException why) {
      if (leave()) {
        pool.remove(this);
        onUnstarted.accept(why);
        result.completeExceptionally(why);
      }
    }

    void expire() {
      PlanningException overdue = PlanningException.deadlinePassed();
      drop(overdue);
      result.completeExceptionally(overdue);
    }

    void end(@Nullable Future<?> alarm) {
      if (alarm != null) {
        alarm.cancel(false);
      }
      if (!task.isDone()) {
        drop(PlanningException.cancelled());
        task.cancel(true);
      }
    }
  }
}
