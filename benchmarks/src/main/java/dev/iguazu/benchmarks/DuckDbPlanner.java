package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.planner.Catalog;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.StringJoiner;

/** DuckDB as a planner: a catalog's tables in memory, and queries that are prepared but not run. */
final class DuckDbPlanner implements AutoCloseable {
  // Planning time does not depend on size, so long as small and large tables stay apart.
  private static final double SHARE_OF_ROWS = 0.01;
  private static final long FEWEST_ROWS = 200;

  private final Connection connection;

  DuckDbPlanner(String ddl, Catalog catalog) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    try (Statement statement = connection.createStatement()) {
      statement.execute(ddl);
      for (Table table : catalog.schema().tables()) {
        double rows = requireNonNull(catalog.statistics().tables().get(table.name())).rows();
        statement.execute(filling(table, Math.max(FEWEST_ROWS, (long) (rows * SHARE_OF_ROWS))));
      }
    }
  }

  /** Spreads values widely, as DuckDB plans nothing for a filter that its min and max refute. */
  private static String filling(Table table, long rows) {
    StringJoiner values = new StringJoiner(", ");
    for (ColumnDefinition column : table.columns()) {
      String value =
          column.type().kind() == TypeKind.TEXT
              ? "chr((32 + i % 95)::int) || repeat('x', i % 60)"
              : "i";
      values.add(column.nullable() ? "CASE WHEN i % 11 < 10 THEN " + value + " END" : value);
    }
    return "INSERT INTO %s SELECT %s FROM range(%d) r(i)".formatted(table.name(), values, rows);
  }

  Statement plan(String sql) throws SQLException {
    try (Statement prepared = connection.prepareStatement(sql)) {
      return prepared;
    }
  }

  /** Whether DuckDB finds from its statistics that part of a query has no rows. */
  boolean foldsAway(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet plan = statement.executeQuery("EXPLAIN (FORMAT json) " + sql)) {
      return plan.next() && plan.getString(2).contains("EMPTY_RESULT");
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
