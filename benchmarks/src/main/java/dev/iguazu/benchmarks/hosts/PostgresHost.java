package dev.iguazu.benchmarks.hosts;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Index;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Planner;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.postgres.Trial;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.PostgreSql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** PostgreSQL, with an index on each foreign key. Iguazu knows only what its catalogs say. */
public final class PostgresHost implements Host {
  private static final String SETTINGS =
      "&options=-c%20work_mem=64MB%20-c%20random_page_cost=1.1%20-c%20maintenance_work_mem=1GB";

  private final PostgresDatabase database;
  private final PostgreSql session;
  private final Planner planner;

  /** Loads a workload into a schema of its own, unless that is there. */
  public PostgresHost(String url, StoredWorkload workload) throws IOException, SQLException {
    String schema = workload.name().replace('-', '_');
    String own = url + SETTINGS + "&currentSchema=" + schema;
    this.session = new PostgreSql(own);
    if (session.query("SELECT 1 FROM pg_namespace WHERE nspname = '" + schema + "'").isEmpty()) {
      session.execute("CREATE SCHEMA " + schema);
      load(workload, own);
    }
    this.database = PostgresDatabase.connect(own);
    this.planner =
        Planner.builder()
            .catalog(database.catalog())
            .options(SearchOptions.DEFAULT.withTarget(Target.POSTGRES))
            .cacheBytes(0)
            .build();
    Rewriting.warmUp(planner, workload);
  }

  private void load(StoredWorkload workload, String url) throws IOException, SQLException {
    Collection<Table> tables = workload.indexedTables();
    for (Table table : tables) {
      session.execute(Tables.definitionOf(table, List.of()));
      copy(workload, table, url);
      for (Key key : table.keys()) {
        session.execute(
            "ALTER TABLE "
                + table
                + (key.primary() ? " ADD PRIMARY KEY " : " ADD UNIQUE ")
                + Tables.listed(key.columns()));
      }
      Set<List<String>> indexed = new LinkedHashSet<>(Lists.map(table.indexes(), Index::columns));
      table.foreignKeys().forEach(key -> indexed.add(key.columns()));
      for (List<String> columns : indexed) {
        session.execute("CREATE INDEX ON " + table + Tables.listed(columns));
      }
    }
    for (String statement : Tables.foreignKeysOf(tables)) {
      session.execute(statement);
    }
    session.execute(
        "VACUUM ANALYZE " + tables.stream().map(Table::name).collect(Collectors.joining(", ")));
  }

  private static void copy(StoredWorkload workload, Table table, String url)
      throws IOException, SQLException {
    Path csv = Files.createTempFile("table", ".csv");
    try (DuckDb converter = new DuckDb();
        Connection connection = DriverManager.getConnection(url)) {
      converter.execute(
          "COPY ("
              + workload.rowsOf(table)
              + ") TO "
              + Tables.quoted(csv)
              + " (HEADER, USE_TMP_FILE false)");
      try (InputStream rows = Files.newInputStream(csv)) {
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + table + " FROM STDIN (FORMAT csv, HEADER)", rows);
      }
    } finally {
      Files.delete(csv);
    }
  }

  @Override
  public Race race(String sql, int runs, Duration limit) {
    Rewriting rewriting = Rewriting.of(planner, sql, runs);
    Trial trial = database.compare(sql, rewriting.plan(), rewriting.sql(), runs, limit);
    return new Race(
        millis(trial.original()),
        millis(trial.rewritten()) + rewriting.millis(),
        trial.agreement());
  }

  private static double millis(@Nullable Duration time) {
    return time == null ? Double.POSITIVE_INFINITY : time.toNanos() / 1e6;
  }

  @Override
  public List<String> joinsNotFollowed(String sql) throws SQLException {
    return session.joinsNotFollowed(planner.plan(sql));
  }

  @Override
  public void close() throws SQLException {
    planner.close();
    database.close();
    session.close();
  }
}
