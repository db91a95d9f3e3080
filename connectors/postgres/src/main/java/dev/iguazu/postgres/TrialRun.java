package dev.iguazu.postgres;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.Plan;
import dev.iguazu.sql.ExportedQuery;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a query and its rewrite in turn, within one transaction. */
final class TrialRun {
  private static final String QUERY_CANCELED = "57014";

  private final Statement statement;
  private final Duration limit;

  TrialRun(Statement statement, Duration limit) {
    this.statement = statement;
    this.limit = limit;
  }

  /** One of the two queries. */
  private final class Side {
    private final String name;
    private final List<String> settings;
    private final String query;
    private @Nullable Answer answer;
    private @Nullable Duration least;
    private boolean hasTimedOut;

    Side(String name, List<String> settings, String query) {
      this.name = name;
      this.settings = settings;
      this.query = query;
    }

    /**
     * Going back to the savepoint undoes the settings, and mends the transaction after a timeout.
     */
    void run() throws SQLException {
      if (hasTimedOut) {
        return;
      }
      for (String setting : settings) {
        statement.execute(setting);
      }
      statement.execute(
          "SET statement_timeout = " + Math.clamp(limit.toMillis(), 1, Integer.MAX_VALUE));
      long start = System.nanoTime();
      try (ResultSet rows = statement.executeQuery(query)) {
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        least = least == null || time.compareTo(least) < 0 ? time : least;
        answer = answer == null ? Answer.of(rows) : answer;
      } catch (SQLException e) {
        if (!QUERY_CANCELED.equals(e.getSQLState())) {
          throw new IguazuException("the " + name + " fails: " + e.getMessage(), e);
        }
        hasTimedOut = true;
      }
      statement.execute("ROLLBACK TO SAVEPOINT untouched");
    }
  }

  Trial run(String sql, Plan plan, ExportedQuery rewrite, int runs) throws SQLException {
    Side original = new Side("original", List.of(), sql);
    Side rewritten = new Side("rewrite", rewrite.settings(), rewrite.query());
    statement.execute("SAVEPOINT untouched");
    for (int run = 0; run < runs; run++) {
      // The rewrite goes first, so that a cold cache cannot flatter it.
      rewritten.run();
      original.run();
    }
    Answer expected = original.answer;
    Answer actual = rewritten.answer;
    return new Trial(
        original.least,
        rewritten.least,
        expected == null || actual == null ? null : actual.agreementWith(expected, plan),
        expected == null ? 0 : expected.rows().size());
  }
}
