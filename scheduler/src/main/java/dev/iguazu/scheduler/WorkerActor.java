package dev.iguazu.scheduler;

import java.util.List;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * An actor that works on one search at a time, in short turns. A search with more to do goes to the
 * back of the mailbox, so all searches share the actor fairly.
 */
final class WorkerActor {
  /** Asks for a turn on a search, and brings a batch of its ready jobs, which may be empty. */
  record Turn(Lane lane, List<Job> jobs) {}

  private WorkerActor() {}

  static Behavior<Turn> create() {
    return Behaviors.receive(
        (context, turn) -> {
          turn.jobs.forEach(turn.lane::schedule);
          if (turn.lane.takeTurn()) {
            context.getSelf().tell(new Turn(turn.lane, List.of()));
          }
          return Behaviors.same();
        });
  }
}
