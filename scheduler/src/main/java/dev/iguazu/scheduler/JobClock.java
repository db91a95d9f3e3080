package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Times the steps of one search, and notes when each would end if there were a core for every job.
 *
 * <p>Thread-safe. Only a job's own steps write its timeline, and others read it once it is
 * finished.
 */
final class JobClock {
  private static final class Timeline {
    private final List<Timeline> awaited = new ArrayList<>();
    // Nanoseconds from the start of the search to the end of the last step, on unlimited cores.
    private long reached;
    private long stepStart;

    Timeline(long forkedAt) {
      reached = forkedAt;
    }
  }

  private final Map<Job, Timeline> timelines = new ConcurrentHashMap<>();
  private final LongAdder work = new LongAdder();
  private final AtomicLong criticalPath = new AtomicLong();
  private final LongSupplier nanoTime;

  JobClock(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  /** Runs a step of a job, and returns its next one. */
  Job.Step time(Job job, Supplier<Job.Step> step) {
    Timeline timeline = timelines.computeIfAbsent(job, first -> new Timeline(0));
    for (Timeline other : timeline.awaited) {
      timeline.reached = Math.max(timeline.reached, other.reached);
    }
    timeline.awaited.clear();
    // The search's last step ends it, and so may be still under way when the times are read.
    criticalPath.accumulateAndGet(timeline.reached, Math::max);
    timeline.stepStart = nanoTime.getAsLong();
    Job.Step next = step.get();
    long nanos = nanoTime.getAsLong() - timeline.stepStart;
    timeline.reached += nanos;
    work.add(nanos);
    return next;
  }

  /** Notes that the running step of a job waits for another job, which may start it. */
  void noteWait(Job job, Job other) {
    Timeline waiting = requireNonNull(timelines.get(job));
    long now = waiting.reached + nanoTime.getAsLong() - waiting.stepStart;
    waiting.awaited.add(timelines.computeIfAbsent(other, forked -> new Timeline(now)));
  }

  /** Returns the times up to the start of the latest step. */
  JobTimes times(Duration elapsed) {
    return new JobTimes(
        elapsed, Duration.ofNanos(work.sum()), Duration.ofNanos(criticalPath.get()));
  }
}
