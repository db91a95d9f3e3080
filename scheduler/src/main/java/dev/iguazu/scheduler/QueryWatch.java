package dev.iguazu.scheduler;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.xforms.Watch;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches one query for its timeout and deadline, an interrupt of its caller, and the planner being
 * closed.
 */
final class QueryWatch implements Watch {
  private final Thread caller = Thread.currentThread();
  private final Runnable checkOpen;
  private final LongSupplier clock;
  private final long start;
  private final long allowedNanos;
  private final long nanosToDeadline;
  private volatile boolean isAbandoned;
  private volatile boolean hasTimedOut;

  /**
   * Starts the time, by a clock of nanoseconds, on the caller's thread. Some has been spent
   * already.
   */
  QueryWatch(SearchOptions options, Duration spent, LongSupplier clock, Runnable checkOpen) {
    this.checkOpen = checkOpen;
    this.clock = clock;
    this.allowedNanos = nanosLeft(options.timeout(), spent);
    this.nanosToDeadline = nanosLeft(options.deadline(), spent);
    this.start = options.timeout() == null && options.deadline() == null ? 0 : clock.getAsLong();
  }

  private static long nanosLeft(@Nullable Duration allowed, Duration spent) {
    return allowed == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(allowed.minus(spent));
  }

  @Override
  public void check() {
    checkOpen.run();
    if (isAbandoned || caller.isInterrupted()) {
      throw PlanningException.cancelled();
    }
    if (nanosToDeadline != Long.MAX_VALUE && clock.getAsLong() - start >= nanosToDeadline) {
      throw PlanningException.deadlinePassed();
    }
  }

  @Override
  public boolean isOutOfTime() {
    if (allowedNanos != Long.MAX_VALUE
        && !hasTimedOut
        && clock.getAsLong() - start >= allowedNanos) {
      hasTimedOut = true;
    }
    return hasTimedOut;
  }

  /** Whether some step was told that it is out of time. */
  boolean hasTimedOut() {
    return hasTimedOut;
  }

  /** Stops any job that is still running, once the caller has left. */
  void abandon() {
    isAbandoned = true;
  }
}
