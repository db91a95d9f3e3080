package dev.iguazu.postgres;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.sql.ExportedQuery;
import java.sql.Array;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A connection to PostgreSQL. All its work is in read-only transactions that are rolled back, so it
 * changes no rows and leaves no setting behind. Thread-safe: callers take turns.
 */
public final class PostgresDatabase implements AutoCloseable {
  /** What is done within one transaction. */
  interface Work<T> {
    T with(Statement statement) throws SQLException;
  }

  /** What is done with each row of a result. */
  interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final Connection connection;
  private @Nullable CatalogReader reader;

  private PostgresDatabase(Connection connection) {
    this.connection = connection;
  }

  /**
   * Takes a JDBC URL, or a URI as {@code psql} takes it. A password that is not in it comes from
   * {@code PGPASSWORD}, or else from the password file.
   */
  public static PostgresDatabase connect(String connectionString) {
    return new PostgresDatabase(new ConnectionString(connectionString, System.getenv()).connect());
  }

  /**
   * Returns the tables and views as they are at the first call. The statistics of a table are read
   * when a query first needs them, so this must stay open while the catalog is in use.
   */
  public Catalog catalog() {
    return reader().catalog();
  }

  /** Returns the statistics of all tables. */
  public Statistics statistics() {
    return reader().allStatistics();
  }

  /** Lists the tables, among those whose statistics have been read, that were never analyzed. */
  public List<String> unanalyzedTables() {
    return reader().unanalyzedTables();
  }

  private synchronized CatalogReader reader() {
    if (reader == null) {
      reader = new CatalogReader(this);
    }
    return reader;
  }

  /**
   * Runs a query and its rewrite in turn, on the same snapshot, and compares their rows and times.
   *
   * @param limit for each run. A query that exceeds it is not run again
   */
  public Trial compare(
      String original, Plan plan, ExportedQuery rewrite, int runs, Duration limit) {
    return reading(statement -> new TrialRun(statement, limit).run(original, plan, rewrite, runs));
  }

  synchronized <T> T reading(Work<T> work) {
    try (Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.setEscapeProcessing(false);
      try {
        statement.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
        return work.with(statement);
      } finally {
        if (!connection.isClosed()) {
          connection.rollback();
        }
      }
    } catch (SQLException e) {
      throw new IguazuException("PostgreSQL says: " + e.getMessage(), e);
    }
  }

  static void forEachRow(Statement statement, String query, RowReader reader) throws SQLException {
    try (ResultSet rows = statement.executeQuery(query)) {
      while (rows.next()) {
        reader.read(rows);
      }
    }
  }

  /** Returns an array as texts; none for NULL. */
  static List<String> texts(ResultSet row, String column) throws SQLException {
    Array array = row.getArray(column);
    return array == null
        ? List.of()
        : Stream.of((Object[]) array.getArray()).map(String::valueOf).toList();
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IguazuException("cannot close the connection: " + e.getMessage(), e);
    }
  }
}
