package dev.iguazu.stress.oracle;

import java.sql.DriverManager;
import java.sql.SQLException;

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

  public static boolean isGiven() {
    return URL != null;
  }
}
