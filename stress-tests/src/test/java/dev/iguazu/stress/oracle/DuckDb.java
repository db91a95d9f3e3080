package dev.iguazu.stress.oracle;

import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.planner.Plan;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;

/** DuckDB in memory, set to mean what PostgreSQL means and to download nothing. */
public final class DuckDb extends Oracle {
  public DuckDb() throws SQLException {
    super(connect());
    execute("SET integer_division = true");
    execute("SET default_null_order = 'nulls_last_on_asc_first_on_desc'");
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  public static String quoted(Path file) {
    return "'" + file.toString().replace("'", "''") + "'";
  }

  /** PostgreSQL rounds the exact 23.00 / 40 up, and DuckDB the double just below it down. */
  public void roundExactly() throws SQLException {
    execute(
        "CREATE MACRO round(x) AS system.main.round(x), (x, places) AS system.main.round(CAST(x AS decimal(38, 12)), places)");
  }

  /** Makes a view of each Parquet file in a folder. */
  public void attach(Path folder) throws SQLException {
    for (String table : new DataFolder(folder).tableNames()) {
      execute("CREATE VIEW " + table + " AS FROM " + quoted(folder.resolve(table + ".parquet")));
    }
  }

  @Override
  public List<String> joinsNotFollowed(Plan plan) throws SQLException {
    return JoinSides.missing(plan, JoinSides.of(explain(plan), new DuckDbExplain()));
  }
}
