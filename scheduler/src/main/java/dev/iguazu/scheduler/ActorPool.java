package dev.iguazu.scheduler;

import com.typesafe.config.ConfigFactory;
import dev.iguazu.algebra.PlanningException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** A Pekko system with a fixed set of worker actors, which all of an optimizer's searches share. */
final class ActorPool {
  // Each actor has a thread of its own, so that it keeps its core's cache between messages.
  private static final String CONFIGURATION =
      """
      iguazu-worker {
        type = PinnedDispatcher
        executor = thread-pool-executor
        thread-pool-executor.allow-core-timeout = off
      }
      pekko {
        daemonic = on
        loglevel = OFF
        stdout-loglevel = OFF
        log-dead-letters = off
        jvm-exit-on-fatal-error = off
        jvm-shutdown-hooks = off
      }
      """;

  private static final int CLOSING_SECONDS = 5;

  private record Running(ActorSystem<?> system, List<ActorRef<Lane>> actors) {}

  private final int size;
  private final AtomicBoolean started = new AtomicBoolean();
  private final CompletableFuture<Running> running = new CompletableFuture<>();

  private final AtomicInteger handedOver = new AtomicInteger();
  private volatile boolean closed;

  ActorPool(int size) {
    this.size = size;
  }

  /** Starts the actors in the background unless that has begun, and returns whether they are up. */
  boolean start() {
    if (!started.get() && started.compareAndSet(false, true)) {
      Thread.ofPlatform().daemon().name("iguazu-starter").start(this::createSystem);
    }
    return running.state() == Future.State.SUCCESS;
  }

  private void createSystem() {
    try {
      ActorSystem.create(guardian(), "iguazu", ConfigFactory.parseString(CONFIGURATION));
    } catch (RuntimeException | Error e) {
      running.completeExceptionally(e);
    }
  }

  private Behavior<Object> guardian() {
    return Behaviors.setup(context -> {
      DispatcherSelector pinned = DispatcherSelector.fromConfig("iguazu-worker");
      List<ActorRef<Lane>> actors = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        actors.add(context.spawn(WorkerActor.create(), "worker-" + i, pinned));
      }
      running.complete(new Running(context.getSystem(), actors));
      // If the pool was closed while it started, nobody else will stop it.
      return closed ? Behaviors.stopped() : Behaviors.empty();
    });
  }

  /** Has the actors run a search until it is over. Returns their lanes, and then the caller's. */
  List<Lane> finish(Search search, List<Job> ready) {
    try {
      Crew crew = new Crew(search, running.get().actors);
      crew.finish(Math.floorMod(handedOver.getAndIncrement(), size), ready);
      return crew.lanes();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw QueryWatch.cancelled();
    } catch (ExecutionException e) {
      throw new PlanningException("the actors did not start: " + e.getCause(), e);
    }
  }

  void checkOpen() {
    if (closed) {
      throw new PlanningException("the planner is closed");
    }
  }

  /** A rule that never returns keeps its own thread, which is a daemon, but not the closer's. */
  void close() {
    closed = true;
    if (running.state() == Future.State.SUCCESS) {
      ActorSystem<?> system = running.join().system;
      system.terminate();
      system
          .getWhenTerminated()
          .thenApply(done -> true)
          .toCompletableFuture()
          .completeOnTimeout(false, CLOSING_SECONDS, TimeUnit.SECONDS)
          .join();
    }
  }
}
