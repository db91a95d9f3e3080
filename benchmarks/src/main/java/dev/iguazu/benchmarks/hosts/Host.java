package dev.iguazu.benchmarks.hosts;

import dev.iguazu.planner.Agreement;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An engine with the tables of a workload. */
public interface Host extends AutoCloseable {
  /**
   * The least times of a query, planning included. One that is infinite ran out of time.
   *
   * @param agreement null unless both finished
   */
  record Race(double ownMillis, double iguazuMillis, @Nullable Agreement agreement) {}

  Race race(String sql, int runs, Duration limit) throws Exception;

  /** Returns the joins of Iguazu's plan that the engine's account of its own plan lacks. */
  List<String> joinsNotFollowed(String sql) throws Exception;

  @Override
  void close() throws IOException, SQLException;
}
