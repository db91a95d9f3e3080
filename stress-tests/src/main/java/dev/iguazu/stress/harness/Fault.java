package dev.iguazu.stress.harness;

import java.util.Locale;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** What may be made to go wrong in a trial. */
public enum Fault {
  THROWING_RULE(4),
  THROWING_COST_MODEL(4),
  /** A rule sleeps for longer than other searches wait for an actor. */
  STALLED_WORKER(0.1),
  /** A rule throws an error that Pekko holds fatal, or interrupts its thread, which ends that. */
  DYING_WORKER(3),
  /** The caller is interrupted, or its future is cancelled. */
  CANCELLATION(5),
  TIMEOUT(5),
  /** The planner is closed under load, and another takes its place. */
  CLOSED_PLANNER(0.03),
  /** A query divides by zero in the executor, whose threads others share. */
  FAILING_PIPELINE(2);

  private final double percentOfTrials;

  Fault(double percentOfTrials) {
    this.percentOfTrials = percentOfTrials;
  }

  /** Returns a fault, or more often null. */
  static @Nullable Fault draw(SplittableRandom random) {
    double left = random.nextDouble(100);
    for (Fault fault : values()) {
      left -= fault.percentOfTrials;
      if (left < 0) {
        return fault;
      }
    }
    return null;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
