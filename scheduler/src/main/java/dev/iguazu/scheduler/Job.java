package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import dev.iguazu.memo.Contention;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A piece of the search, in steps. A job never blocks: a step names the jobs that it waits for and
 * returns the next step, which runs when the last of them has finished. A job starts when the first
 * other job waits for it.
 *
 * <p>Lock-free. One step of a job runs at a time, and sees all that its earlier steps and the jobs
 * they waited for have written: each of those ends in an atomic update of {@code pending}, or was
 * seen to have finished by a volatile read of its waiters.
 */
abstract class Job {
  /** What a job does next. */
  @FunctionalInterface
  interface Step {
    Step run(Worker worker);
  }

  /** What a job's last step returns. That step must wait for nothing. */
  static final Step DONE =
      worker -> {
        throw new IllegalStateException("a finished job was resumed");
      };

  private record Waiter(@Nullable Job job, @Nullable Waiter next) {}

  private static final Waiter FINISHED = new Waiter(null, null);

  // A stack that is empty before the job starts, and is swapped for FINISHED at its end.
  private final AtomicReference<@Nullable Waiter> waiters = new AtomicReference<>();
  // The unfinished jobs that this one waits for, plus one while a step runs.
  private final AtomicInteger pending = new AtomicInteger();
  private @Nullable Step next;

  /** Runs the first step. */
  abstract Step start(Worker worker);

  /** Holds back this job's next step until another job has finished. */
  final void await(Job other, Worker worker) {
    JobClock clock = worker.clock();
    if (clock != null) {
      clock.noteWait(this, other);
    }
    pending.incrementAndGet();
    while (true) {
      Waiter earlier = other.waiters.get();
      if (earlier != null && earlier.job == null) {
        pending.decrementAndGet();
        return;
      }
      if (Contention.won(other.waiters.compareAndSet(earlier, new Waiter(this, earlier)))) {
        if (earlier == null) {
          worker.schedule(other);
        }
        return;
      }
    }
  }

  final boolean isFinished() {
    Waiter last = waiters.get();
    return last != null && last.job == null;
  }

  /** Runs steps until the job has to wait or is finished. */
  final void resume(Worker worker) {
    JobClock clock = worker.clock();
    do {
      pending.set(1);
      next = clock == null ? runStep(worker) : clock.time(this, () -> runStep(worker));
      if (DONE.equals(next)) {
        wakeWaiters(worker);
        return;
      }
    } while (pending.decrementAndGet() == 0);
  }

  private Step runStep(Worker worker) {
    return next == null ? start(worker) : next.run(worker);
  }

  private void wakeWaiters(Worker worker) {
    for (Waiter waiter = waiters.getAndSet(FINISHED); waiter != null; waiter = waiter.next) {
      Job job = requireNonNull(waiter.job);
      if (job.pending.decrementAndGet() == 0) {
        worker.schedule(job);
      }
    }
  }
}
