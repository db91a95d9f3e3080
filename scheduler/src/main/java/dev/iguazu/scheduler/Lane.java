package dev.iguazu.scheduler;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import org.jctools.queues.atomic.SpmcAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One actor's share of one search: the jobs that it has made ready, which any actor may steal. */
final class Lane extends Worker {
  private static final int STEALABLE_JOBS = 512;
  private static final long TURN_NANOS = 200_000;
  // Waking a thread takes about this long, so a shorter gap in the work is better spent spinning.
  private static final long PATIENCE_NANOS = 50_000;

  private final Crew crew;
  // Only this lane's actor offers, and its mailbox orders one turn before the next.
  private final Queue<Job> stealable = new SpmcAtomicArrayQueue<>(STEALABLE_JOBS);
  private final Deque<Job> overflow = new ArrayDeque<>();

  Lane(Search search, int index, Crew crew) {
    super(search, index);
    this.crew = crew;
  }

  @Override
  void schedule(Job job) {
    boolean hasWorkAlready = !stealable.isEmpty();
    if (!stealable.offer(job)) {
      overflow.add(job);
    }
    if (hasWorkAlready) {
      crew.wakeOne();
    }
  }

  /** Takes a job, from any thread. */
  @Nullable Job poll() {
    return stealable.poll();
  }

  /** Runs jobs for a short while. Returns true to ask for another turn, or else goes to sleep. */
  boolean takeTurn() {
    long start = System.nanoTime();
    long lastBusy = start;
    while (!search().isOver()) {
      while (!overflow.isEmpty() && stealable.offer(overflow.element())) {
        overflow.remove();
        crew.wakeOne();
      }
      Job job = crew.findJob(index());
      if (job != null) {
        run(job);
        lastBusy = System.nanoTime();
        if (lastBusy - start > TURN_NANOS) {
          return true;
        }
      } else if (overflow.isEmpty() && System.nanoTime() - lastBusy > PATIENCE_NANOS) {
        crew.sleep(index());
        return false;
      } else {
        Thread.onSpinWait();
      }
    }
    return false;
  }
}
