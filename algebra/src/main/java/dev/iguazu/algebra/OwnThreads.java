package dev.iguazu.algebra;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The daemon threads of one owner, so that it can see them end. The threads that they start in turn
 * count too, if they are named as ours, which is how those of an actor system come to.
 *
 * @hidden
 */
public final class OwnThreads {
  private static final String PREFIX = "iguazu-";

  /** A rule that never returns keeps its own thread, but not the closer's for longer than this. */
  private static final Duration PATIENCE = Duration.ofSeconds(5);

  private final ThreadGroup group = new ThreadGroup("iguazu");

  public ThreadFactory named(String role) {
    return Thread.ofPlatform().group(group).daemon().name(PREFIX + role + "-", 1).factory();
  }

  /**
   * Waits for a sign that they have been told to end, and then until they have. An interrupt is
   * kept for later.
   */
  public void awaitEnd(CountDownLatch told) {
    long end = System.nanoTime() + PATIENCE.toNanos();
    boolean wasInterrupted = false;
    while (end - System.nanoTime() > 0) {
      try {
        Thread next = told.await(end - System.nanoTime(), TimeUnit.NANOSECONDS) ? anyOther() : null;
        if (next == null) {
          break;
        }
        next.join(Duration.ofNanos(end - System.nanoTime()));
      } catch (InterruptedException e) {
        wasInterrupted = true;
      }
    }
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Likewise, where they have been told already. */
  public void awaitEnd() {
    awaitEnd(new CountDownLatch(0));
  }

  private @Nullable Thread anyOther() {
    Thread[] threads = new Thread[2 * group.activeCount() + 2];
    return Arrays.stream(threads, 0, group.enumerate(threads, false))
        .filter(
            thread -> thread.getName().startsWith(PREFIX) && !thread.equals(Thread.currentThread()))
        .findAny()
        .orElse(null);
  }
}
