package dev.iguazu.scheduler;

import com.typesafe.config.ConfigFactory;
import dev.iguazu.algebra.OwnThreads;
import dev.iguazu.algebra.PlanningException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.Done;
import org.apache.pekko.actor.ActorSystem;
import org.apache.pekko.actor.ClassicActorSystemProvider;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * A fixed set of worker actors, which all of an optimizer's searches share. They live in a Pekko
 * system of their own, or in the host's.
 */
final class ActorPool {
  private static final String OWN_SYSTEM =
      """
      pekko {
        daemonic = on
        library-extensions = []
        use-slf4j = off
        loggers = []
        logging-filter = org.apache.pekko.event.DefaultLoggingFilter
        loglevel = OFF
        stdout-loglevel = OFF
        log-dead-letters = off
        jvm-exit-on-fatal-error = off
        jvm-shutdown-hooks = off
      }
      """;

  /** Several pools may share a host, where each needs a name of its own. */
  private static final AtomicInteger GUESTS = new AtomicInteger();

  private record Running(ActorRef<Done> guardian, List<ActorRef<Lane>> actors) {}

  private final int size;
  private final @Nullable ClassicActorSystemProvider host;
  private final OwnThreads threads = new OwnThreads();
  private final AtomicBoolean started = new AtomicBoolean();
  private final CompletableFuture<Running> running = new CompletableFuture<>();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final AtomicInteger handedOver = new AtomicInteger();
  private volatile boolean closed;

  ActorPool(int size, @Nullable ClassicActorSystemProvider host) {
    this.size = size;
    this.host = host;
  }

  /** Starts the actors in the background unless that has begun, and returns whether they are up. */
  boolean start() {
    if (!started.get() && started.compareAndSet(false, true)) {
      threads.named("starter").newThread(this::spawn).start();
    }
    return running.state() == Future.State.SUCCESS;
  }

  private void spawn() {
    try {
      // A typed system would start SLF4J, which complains if the host has no logger.
      ActorSystem system =
          host == null
              ? ActorSystem.create("iguazu", ConfigFactory.parseString(OWN_SYSTEM))
              : host.classicSystem();
      ((ExtendedActorSystem) system)
          .systemActorOf(
              Adapter.props(() -> guardian(system)), "iguazu-" + GUESTS.incrementAndGet());
    } catch (RuntimeException | Error e) {
      running.completeExceptionally(e);
      stopped.countDown();
    }
  }

  /** Stops at its first message, and with it the workers and a system that is our own. */
  private Behavior<Done> guardian(ActorSystem system) {
    return Behaviors.setup(context -> {
      DispatcherSelector pinned = DispatcherSelector.fromConfig("iguazu-worker");
      List<ActorRef<Lane>> actors = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        actors.add(context.spawn(WorkerActor.create(), "worker-" + i, pinned));
      }
      running.complete(new Running(context.getSelf(), actors));
      return Behaviors.receive(Done.class)
          .onAnyMessage(done -> Behaviors.stopped())
          .onSignal(
              PostStop.class,
              signal -> {
                if (host == null) {
                  system.terminate();
                }
                stopped.countDown();
                return Behaviors.same();
              })
          .build();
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
      throw PlanningException.cancelled();
    } catch (ExecutionException e) {
      checkOpen();
      throw new PlanningException("the actors did not start: " + e.getCause(), e);
    }
  }

  void checkOpen() {
    if (closed) {
      throw PlanningException.closed();
    }
  }

  void close() {
    closed = true;
    if (started.compareAndSet(false, true)) {
      running.completeExceptionally(PlanningException.closed());
      stopped.countDown();
    }
    CompletableFuture<?> unused = running.thenAccept(up -> up.guardian.tell(Done.done()));
    threads.awaitEnd(stopped);
  }
}
