package dev.iguazu.stress.oracle;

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
    try (Statement statement = connection.createStatement();
        ResultSet results = statement.executeQuery(sql)) {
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
      if (!(failure instanceof SQLTimeoutException)
          && !String.valueOf(failure.getMessage()).contains("Out of Memory")) {
        throw failure;
      }
      return Double.POSITIVE_INFINITY;
    }
  }
}
