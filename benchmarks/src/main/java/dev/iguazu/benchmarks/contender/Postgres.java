package dev.iguazu.benchmarks.contender;

import dev.iguazu.stress.oracle.PostgresServer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A PostgreSQL session. Its time is that of PREPARE, which parses, analyzes and rewrites, less the
 * round trip of an empty statement, plus the planning time that EXPLAIN reports.
 */
public final class Postgres implements Contender {
  private static final String QUERY_CANCELED = "57014";
  private static final String PLANNING_TIME = "Planning Time: ";

  private final AtomicReference<@Nullable Tables> loaded;
  private final Connection connection;
  private final Statement statement;
  private double roundTrip = Double.POSITIVE_INFINITY;

  /** Takes a note of the tables that the server holds, which all its sessions share. */
  public Postgres(
      PostgresServer server, AtomicReference<@Nullable Tables> loaded, boolean exhaustive)
      throws SQLException {
    this.connection = DriverManager.getConnection(server.url() + "&preferQueryMode=simple");
    this.loaded = loaded;
    this.statement = connection.createStatement();
    statement.setEscapeProcessing(false);
    if (exhaustive) {
      statement.execute(
          "SET geqo = off; SET from_collapse_limit = 10000; SET join_collapse_limit = 10000");
    }
    for (int i = 0; i < 2000; i++) {
      roundTrip = Math.min(roundTrip, millisOf(";"));
    }
  }

  @Override
  public void load(Tables tables) throws SQLException {
    if (tables.equals(loaded.getAndSet(tables))) {
      return;
    }
    statement.execute("SET statement_timeout = 0");
    statement.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
    for (String sql : tables.script()) {
      statement.execute(sql);
    }
    for (String sql : Tables.foreignKeysOf(tables.catalog().schema().tables())) {
      statement.execute(sql);
    }
  }

  @Override
  public double millisToPlan(String sql, Duration limit) throws SQLException, TimeoutException {
    statement.execute("DEALLOCATE ALL; SET statement_timeout = " + limit.toMillis());
    try {
      return millisOf("PREPARE query AS " + sql) - roundTrip + planningMillis(sql);
    } catch (SQLException e) {
      if (QUERY_CANCELED.equals(e.getSQLState())) {
        throw new TimeoutException();
      }
      throw e;
    }
  }

  /** Returns how many rows it expects of a query, unless planning takes too long. */
  public OptionalDouble estimatedRows(String sql, Duration limit) throws SQLException {
    // Its full genetic search takes minutes over a pattern of 25 tables.
    statement.execute(
        "SET geqo_pool_size = 2; SET geqo_generations = 1; SET statement_timeout = "
            + limit.toMillis());
    try (ResultSet lines = statement.executeQuery("EXPLAIN " + sql)) {
      lines.next();
      return OptionalDouble.of(
          Double.parseDouble(lines.getString(1).replaceFirst(".* rows=(\\d+) .*", "$1")));
    } catch (SQLException e) {
      if (QUERY_CANCELED.equals(e.getSQLState())) {
        return OptionalDouble.empty();
      }
      throw e;
    } finally {
      statement.execute("RESET geqo_pool_size; RESET geqo_generations");
    }
  }

  private double millisOf(String sql) throws SQLException {
    long start = System.nanoTime();
    statement.execute(sql);
    return (System.nanoTime() - start) / 1e6;
  }

  private double planningMillis(String sql) throws SQLException {
    try (ResultSet lines = statement.executeQuery("EXPLAIN (SUMMARY, COSTS OFF) " + sql)) {
      while (lines.next()) {
        String line = lines.getString(1);
        if (line.startsWith(PLANNING_TIME)) {
          return Double.parseDouble(line.substring(PLANNING_TIME.length(), line.indexOf(" ms")));
        }
      }
    }
    throw new SQLException("EXPLAIN gave no planning time");
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
