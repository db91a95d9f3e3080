package dev.iguazu.stress.harness;

import dev.iguazu.scheduler.Driver;
import org.jspecify.annotations.Nullable;

/**
 * One optimization and its fault, if any. All of it follows from the test's seed and its number.
 *
 * @param driver the actors or the simulation
 * @param seed decides the moment of the fault, and the order of simulated jobs
 */
record Trial(long number, Scenario subject, Driver driver, @Nullable Fault fault, long seed) {
  Trial on(Driver other) {
    return new Trial(number, subject, other, fault, seed);
  }

  Trial withSql(String sql) {
    return new Trial(number, subject.withSql(sql), driver, fault, seed);
  }
}
