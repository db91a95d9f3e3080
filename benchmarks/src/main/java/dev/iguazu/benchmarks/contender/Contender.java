package dev.iguazu.benchmarks.contender;

import java.time.Duration;

/** A planner under the clock. It is called by one thread, and is idle between calls. */
public interface Contender extends AutoCloseable {
  /** Replaces the tables that queries refer to. */
  void load(Tables tables) throws Exception;

  /**
   * Plans a query from its text, and returns the milliseconds that this took.
   *
   * @throws TimeoutException if it was stopped at the limit; any other exception is a refusal
   */
  double millisToPlan(String sql, Duration limit) throws Exception;

  @Override
  default void close() {}
}
