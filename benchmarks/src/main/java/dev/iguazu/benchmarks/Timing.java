package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Contender;
import java.time.Duration;
import java.util.concurrent.TimeoutException;

/** A contender's least time for a query, or why it has none. */
record Timing(Outcome outcome, double millis, String refusal) {
  enum Outcome {
    PLANNED,
    OVER_LIMIT,
    REFUSED
  }

  static Timing of(Contender contender, String sql, Duration limit) {
    try {
      return new Timing(Outcome.PLANNED, contender.millisToPlan(sql, limit), "");
    } catch (TimeoutException e) {
      return new Timing(Outcome.OVER_LIMIT, Double.POSITIVE_INFINITY, "");
    } catch (Exception e) {
      return new Timing(
          Outcome.REFUSED,
          Double.POSITIVE_INFINITY,
          e.toString().lines().findFirst().orElseThrow());
    }
  }

  boolean isPlanned() {
    return outcome == Outcome.PLANNED;
  }

  Timing orLess(Timing other) {
    return other.millis < millis ? other : this;
  }
}
