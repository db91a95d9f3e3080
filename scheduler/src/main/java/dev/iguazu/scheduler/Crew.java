package dev.iguazu.scheduler;

import dev.iguazu.memo.Contention;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.apache.pekko.actor.typed.ActorRef;
import org.jspecify.annotations.Nullable;

/**
 * The actors as they work on one search: a {@link Lane} for each, one for the caller, and who is
 * asleep.
 *
 * <p>An actor's lane is awake from when a turn is sent to it until it finds no work anywhere. Any
 * lane may take any job, and the caller does if no actor has had a turn for a while. So an actor
 * that stalls in another search, or a missed wake-up, can cost time but never strands a job.
 */
final class Crew {
  /** Longer than a busy actor takes to come round to a search again. */
  private static final long PATIENCE_MILLIS = 50;

  private final Search search;
  private final List<ActorRef<Lane>> actors;
  private final Lane[] lanes;
  private final AtomicIntegerArray awake;
  private final AtomicInteger sleepers;
  private volatile boolean hadTurn;

  Crew(Search search, List<ActorRef<Lane>> actors) {
    this.search = search;
    this.actors = actors;
    this.lanes = new Lane[actors.size() + 1];
    this.awake = new AtomicIntegerArray(actors.size());
    this.sleepers = new AtomicInteger(actors.size());
    Arrays.setAll(lanes, index -> new Lane(search, index, this));
  }

  /**
   * Wakes one actor, which wakes the others as it needs them, and waits until the search is over.
   */
  void finish(int firstActor, List<Job> ready) {
    Lane own = lanes[actors.size()];
    ready.forEach(own::keep);
    wake(firstActor);
    while (!search.awaitEnd(PATIENCE_MILLIS)) {
      // Only an awake lane or the caller wakes another, so if all sleep they stay asleep.
      boolean allSleep = sleepers.get() == actors.size();
      long before = own.jobsRun();
      while (!hadTurn && own.work()) {
        Thread.onSpinWait();
      }
      if (allSleep && !hadTurn && own.jobsRun() == before) {
        search.fail(Search.deadlock());
      }
      hadTurn = false;
    }
  }

  /** Gives an actor's lane its turn. Returns true to ask for another, or else goes to sleep. */
  boolean takeTurn(Lane lane) {
    hadTurn = true;
    if (lane.work()) {
      return true;
    }
    awake.set(lane.index(), 0);
    sleepers.incrementAndGet();
    return false;
  }

  void wakeOne() {
    for (int index = 0; index < actors.size() && sleepers.get() > 0; index++) {
      if (wake(index)) {
        return;
      }
    }
  }

  private boolean wake(int index) {
    if (awake.get(index) == 1 || !Contention.won(awake.compareAndSet(index, 0, 1))) {
      return false;
    }
    sleepers.decrementAndGet();
    actors.get(index).tell(lanes[index]);
    return true;
  }

  /** Takes a job from the next lane after the thief's that has any. */
  @Nullable Job steal(int thief) {
    for (int i = 1; i < lanes.length; i++) {
      Job job = lanes[(thief + i) % lanes.length].poll();
      if (job != null) {
        return job;
      }
    }
    return null;
  }

  /** Returns the actors' lanes, and then the caller's. */
  List<Lane> lanes() {
    return List.of(lanes);
  }
}
