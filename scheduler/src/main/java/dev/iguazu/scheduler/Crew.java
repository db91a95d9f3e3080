package dev.iguazu.scheduler;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * The actors as they work on one search: a {@link Lane} for each, and who is asleep.
 *
 * <p>A lane is awake from when a turn is sent to it until it finds no work anywhere. Only an awake
 * lane holds jobs, and it runs them all before it sleeps. So a missed wake-up can cost parallelism
 * for a moment, but never strands a job.
 */
final class Crew {
  private final List<ActorRef<WorkerActor.Turn>> actors;
  private final Lane[] lanes;
  private final AtomicIntegerArray awake;
  private final AtomicInteger sleepers;

  Crew(Search search, List<ActorRef<WorkerActor.Turn>> actors) {
    this.actors = actors;
    this.lanes = new Lane[actors.size()];
    this.awake = new AtomicIntegerArray(lanes.length);
    this.sleepers = new AtomicInteger(lanes.length);
    Arrays.setAll(lanes, index -> new Lane(search, index, this));
  }

  /** Gives the first jobs to one actor, which wakes the others as it needs them. */
  void begin(int index, List<Job> ready) {
    wake(index, ready);
  }

  void wakeOne() {
    for (int index = 0; index < lanes.length && sleepers.get() > 0; index++) {
      if (wake(index, List.of())) {
        return;
      }
    }
  }

  private boolean wake(int index, List<Job> jobs) {
    if (awake.get(index) == 1 || !awake.compareAndSet(index, 0, 1)) {
      return false;
    }
    sleepers.decrementAndGet();
    actors.get(index).tell(new WorkerActor.Turn(lanes[index], jobs));
    return true;
  }

  void sleep(int index) {
    sleepers.incrementAndGet();
    awake.set(index, 0);
  }

  /** Takes a job from the thief's own lane or else from the next one that has any. */
  @Nullable Job findJob(int thief) {
    for (int i = 0; i < lanes.length; i++) {
      Job job = lanes[(thief + i) % lanes.length].poll();
      if (job != null) {
        return job;
      }
    }
    return null;
  }

  List<Long> jobsByActor() {
    return Arrays.stream(lanes).map(Lane::jobsRun).toList();
  }
}
