package dev.iguazu.stress.oracle;

import dev.iguazu.executor.file.DataFolder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB in memory, set to mean what PostgreSQL means and to download nothing. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;

  public DuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
    execute("SET integer_division = true");
    execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
  }

  public static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  /** Makes a view of each Parquet file in a folder. */
  public void attach(Path folder) throws SQLException {
    for (String table : new DataFolder(folder).tableNames()) {
      execute("CREATE VIEW " + table + " AS FROM " + quoted(folder.resolve(table + ".parquet")));
    }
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
      case java.sql.Timestamp _ -> results.getObject(column, LocalDateTime.class);
      case Object value -> value;
    };
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
