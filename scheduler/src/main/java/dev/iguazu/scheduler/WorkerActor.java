package dev.iguazu.scheduler;

import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.SupervisorStrategy;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * An actor that works on one search at a time, in short turns. A message asks for a turn on a lane.
 * A search with more to do goes to the back of the mailbox, so all searches share the actor fairly.
 *
 * <p>It has no state. Whatever goes wrong in a turn fails that turn's search, and the supervisor
 * restarts the actor with its mailbox whole. Pekko would stop the whole system for an {@link
 * Error}, so none is let through.
 */
final class WorkerActor {
  private WorkerActor() {}

  static Behavior<Lane> create() {
    Behavior<Lane> working =
        Behaviors.receive((context, lane) -> {
          try {
            if (lane.takeTurn()) {
              context.getSelf().tell(lane);
            }
          } catch (Throwable failure) {
            lane.search().fail(failure);
            throw new IllegalStateException("a worker failed between jobs", failure);
          }
          return Behaviors.same();
        });
    return Behaviors.supervise(working)
        .onFailure(SupervisorStrategy.restart().withLoggingEnabled(false));
  }
}
