package dev.iguazu.stress.oracle;

import dev.iguazu.planner.Plan;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A server that the property {@code iguazu.postgresql} gives the JDBC URL of. Its database must
 * order text by code point, as the locale {@code C.UTF-8} does. What is made in it is temporary.
 */
public final class PostgreSql extends Oracle {
  private static final String URL = System.getProperty("iguazu.postgresql");

  public PostgreSql() throws SQLException {
    super(DriverManager.getConnection(URL));
    execute("SET search_path = pg_temp");
    execute("SET jit = off");
  }

  /** Connects to any server, and leaves its settings alone. */
  public PostgreSql(String url) throws SQLException {
    super(DriverManager.getConnection(url));
  }

  @Override
  public List<String> joinsNotFollowed(Plan plan) throws SQLException {
    JsonNode root = explain(plan).get("Plan");
    return JoinSides.missing(plan, JoinSides.of(root, new PostgresExplain(root)));
  }

  public static boolean isGiven() {
    return URL != null;
  }
}
