package dev.iguazu.stress.oracle;

import dev.iguazu.planner.Plan;
import dev.iguazu.sql.ExportedQuery;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Another database, whose answers Iguazu's are held to. */
public abstract sealed class Oracle implements AutoCloseable permits DuckDb, PostgreSql {
  private final Connection connection;

  Oracle(Connection connection) {
    this.connection = connection;
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Returns the rows, with each value boxed as Iguazu boxes it. */
  public List<List<Object>> query(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return rowsOf(statement, sql);
    }
  }

  /** Likewise, but gives nothing if time or memory runs out. */
  public Optional<List<List<Object>>> queryWithin(String sql, Duration limit) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout((int) limit.toSeconds());
      return Optional.of(rowsOf(statement, sql));
    } catch (SQLException failure) {
      rethrowUnlessExhausted(failure);
      return Optional.empty();
    }
  }

  /** Returns the type of each column of a query. */
  public List<String> typesOf(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
      List<String> types = new ArrayList<>();
      for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
        types.add(results.getMetaData().getColumnTypeName(column));
      }
      return types;
    }
  }

  /** What is done on an oracle. */
  public interface Work<T> {
    T run() throws SQLException;
  }

  /** Does some work under the settings of an exported query, and then undoes them. */
  public <T> T withSettingsOf(ExportedQuery exported, Work<T> work) throws SQLException {
    for (String setting : exported.settings()) {
      execute(setting);
    }
    try {
      return work.run();
    } finally {
      for (String setting : exported.settings()) {
        execute("RESET " + setting.split(" ", 3)[1]);
      }
    }
  }

  /** Returns the joins of a plan that are not in the oracle's own EXPLAIN of its SQL. */
  public abstract List<String> joinsNotFollowed(Plan plan) throws SQLException;

  /** Returns the one plan in what EXPLAIN gives for an exported query. */
  final JsonNode explain(Plan plan) throws SQLException {
    ExportedQuery sql = plan.toSql();
    List<List<Object>> lines =
        withSettingsOf(sql, () -> query("EXPLAIN (FORMAT JSON) " + sql.query()));
    return JsonMapper.shared().readTree(lines.getFirst().getLast().toString()).get(0);
  }

  private static List<List<Object>> rowsOf(Statement statement, String sql) throws SQLException {
    try (ResultSet results = statement.executeQuery(sql)) {
      List<List<Object>> rows = new ArrayList<>();
      while (results.next()) {
        List<Object> row = new ArrayList<>();
        for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
          row.add(value(results, column));
        }
        rows.add(row);
      }
      return rows;
    }
  }

  private static Object value(ResultSet results, int column) throws SQLException {
    return switch (results.getObject(column)) {
      case null -> null;
      case Byte _, Short _, Integer _ -> results.getLong(column);
      case java.math.BigInteger integer -> new BigDecimal(integer);
      case Float real -> real.doubleValue();
      case java.sql.Date _ -> results.getObject(column, LocalDate.class);
      case java.sql.Timestamp _ -> results.getObject(column, LocalDateTime.class);
      case Object value -> value;
    };
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  /**
   * Returns the milliseconds until a query's rows are ready, or infinity if time or memory runs
   * out.
   */
  public double millisToAnswer(String sql, Duration limit) throws SQLException {
    long start = System.nanoTime();
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout((int) limit.toSeconds());
      statement.execute(sql);
      return (System.nanoTime() - start) / 1e6;
    } catch (SQLException failure) {
      rethrowUnlessExhausted(failure);
      return Double.POSITIVE_INFINITY;
    }
  }

  private static void rethrowUnlessExhausted(SQLException failure) throws SQLException {
    if (!(failure instanceof SQLTimeoutException)
        && !String.valueOf(failure.getMessage()).contains("Out of Memory")) {
      throw failure;
    }
  }
}
