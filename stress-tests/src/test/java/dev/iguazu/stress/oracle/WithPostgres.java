package dev.iguazu.stress.oracle;

import java.io.IOException;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives a class of tests a server of its own, or skips it where PostgreSQL is not installed. */
public final class WithPostgres implements BeforeAllCallback, AfterAllCallback, ExecutionCondition {
  private PostgresServer server;
  private int schemas;

  public PostgresServer server() {
    return server;
  }

  /** Makes a new schema, and returns a URL that leads to it. */
  public String newSchema() throws SQLException {
    String name = "s" + schemas++;
    try (PostgreSql session = new PostgreSql(server.url())) {
      session.execute("CREATE SCHEMA " + name);
    }
    return server.url() + "&currentSchema=" + name;
  }

  @Override
  public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
    return PostgresServer.isInstalled()
        ? ConditionEvaluationResult.enabled("PostgreSQL is installed")
        : ConditionEvaluationResult.disabled(
            "neither POSTGRES_BIN nor pg_config leads to a PostgreSQL server");
  }

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    server = PostgresServer.inTemporaryFolder();
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    if (server != null) {
      server.close();
    }
  }
}
