package dev.iguazu.benchmarks.hosts;

import dev.iguazu.algebra.Target;
import dev.iguazu.benchmarks.LoadedDuckDb;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** DuckDB, with the tables in memory. Iguazu has measured their files. */
public final class DuckDbHost implements Host {
  private final DuckDb database;
  private final Planner planner;

  public DuckDbHost(StoredWorkload workload) throws IOException, SQLException {
    this.planner =
        Planner.builder()
            .catalog(workload.measuredCatalog())
            .options(SearchOptions.DEFAULT.withTarget(Target.DUCKDB))
            .cacheBytes(0)
            .build();
    this.database =
        LoadedDuckDb.of(
            workload, Runtime.getRuntime().availableProcessors(), LoadedDuckDb.Form.WHOLE);
    database.execute("SET memory_limit = '10GB'");
    Rewriting.warmUp(planner, workload);
  }

  @Override
  public Race race(String sql, int runs, Duration limit) throws SQLException {
    Rewriting rewriting = Rewriting.of(planner, sql, runs);
    Runs own = new Runs();
    Runs ours = new Runs();
    for (int run = 0; run < runs; run++) {
      ours.add(() ->
          database.withSettingsOf(
              rewriting.sql(), () -> database.queryWithin(rewriting.sql().query(), limit)));
      own.add(() -> database.queryWithin(sql, limit));
    }
    return ours.against(own, rewriting.plan(), rewriting.millis());
  }

  @Override
  public List<String> joinsNotFollowed(String sql) throws SQLException {
    return database.joinsNotFollowed(planner.plan(sql));
  }

  @Override
  public void close() throws SQLException {
    planner.close();
    database.close();
  }
}
