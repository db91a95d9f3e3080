package dev.iguazu.scheduler;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jctools.queues.atomic.SpmcAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** One thread's share of one search: the jobs that it has made ready, which any other may steal. */
final class Lane extends Worker {
  private static final int QUEUED_JOBS = 512;
  private static final long TURN_NANOS = 200_000;
  // Waking a thread takes about this long, so a shorter gap in the work is better spent spinning.
  private static final long PATIENCE_NANOS = 50_000;

  private final Crew crew;
  // Only this lane's actor offers, and its mailbox orders one turn before the next.
  private final Queue<Job> queue = new SpmcAtomicArrayQueue<>(QUEUED_JOBS);
  private final Queue<Job> overflow = new ConcurrentLinkedQueue<>();
  private long steals;

  Lane(Search search, int index, Crew crew) {
    super(search, index);
    this.crew = crew;
  }

  @Override
  void schedule(Job job) {
    boolean hasWorkAlready = !queue.isEmpty() || !overflow.isEmpty();
    keep(job);
    if (hasWorkAlready) {
      crew.wakeOne();
    }
  }

  /** Queues a job without waking anyone for it. */
  void keep(Job job) {
    if (!queue.offer(job)) {
      overflow.add(job);
    }
  }

  /** Takes a job, from any thread. */
  @Nullable Job poll() {
    Job job = queue.poll();
    return job != null ? job : overflow.poll();
  }

  /** See {@link Crew#takeTurn}. */
  boolean takeTurn() {
    return crew.takeTurn(this);
  }

  /** Runs jobs for a short while. Returns false if there are no more to be had. */
  boolean work() {
    long start = System.nanoTime();
    long lastBusy = start;
    while (!search().isOver()) {
      Job job = poll();
      if (job == null) {
        job = crew.steal(index());
        steals += job == null ? 0 : 1;
      }
      if (job != null) {
        run(job);
        lastBusy = System.nanoTime();
        if (lastBusy - start > TURN_NANOS) {
          return true;
        }
      } else if (System.nanoTime() - lastBusy > PATIENCE_NANOS) {
        return false;
      } else {
        Thread.onSpinWait();
      }
    }
    return false;
  }

  @Override
  long steals() {
    return steals;
  }
}
