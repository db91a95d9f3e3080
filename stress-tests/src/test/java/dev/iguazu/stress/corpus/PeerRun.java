package dev.iguazu.stress.corpus;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.PlanningException;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Runs the records of one of DuckDB's files.
 *
 * <p>A recorded result may rest on DuckDB's dialect, or on an earlier record that Iguazu refused.
 * So where Iguazu differs from it, the oracle decides. It means what PostgreSQL means, and has run
 * just the statements that Iguazu has.
 */
final class PeerRun implements AutoCloseable {
  /** Errors about values, as opposed to those about which SQL DuckDB takes. */
  private static final Pattern ERROR_IN_DATA =
      Pattern.compile("(Constraint|Conversion|Out of Range) Error|More than one row");

  /** DuckDB gives NULL or infinity for some of these, and computes others in a wider type. */
  private static final Pattern ERROR_ONLY_IN_POSTGRESQL =
      Pattern.compile("division by zero|out of range|overflow|nth_value must be greater than zero");

  private final Session session;
  private final Corpus corpus;
  private final Deque<String> unknownToOracle = new ArrayDeque<>();
  private DuckDb oracle;
  private boolean isTainted;

  PeerRun(Session session, Corpus corpus) {
    this.session = session;
    this.corpus = corpus;
  }

  void take(LogicFile.Case each, String place) {
    try {
      reasonToSkip(each).ifPresentOrElse(reason -> corpus.skip(place, reason), corpus::pass);
    } catch (RuntimeException | AssertionError | StackOverflowError | SQLException failure) {
      corpus.fail(place, failure);
    }
  }

  /** Returns nothing if the record passes, and throws if it fails. */
  private Optional<String> reasonToSkip(LogicFile.Case each) throws SQLException {
    if (!each.excuse().isEmpty()) {
      return Optional.of(each.excuse());
    }
    if (each.sql().strip().toLowerCase(Locale.ROOT).startsWith("explain")) {
      return Optional.of("it looks at DuckDB's plan");
    }
    boolean expectsError = each.header().contains("error");
    String last = "";
    Optional<List<List<Object>>> rows = Optional.empty();
    for (SourceText statement : Script.split(SourceText.of("record", each.sql()))) {
      last = statement.text();
      try {
        rows = Rows.of(session.run(statement, SearchOptions.DEFAULT));
      } catch (PlanningException e) {
        throw e;
      } catch (IguazuException e) {
        return expectsError ? Optional.empty() : Optional.of(explainError(last, e));
      }
      if (rows.isEmpty()) {
        unknownToOracle.add(last);
      }
    }
    if (expectsError) {
      return explainSuccess(rows.isEmpty() ? unknownToOracle.removeLast() : last, rows.isEmpty());
    }
    if (!each.isQuery() || rows.isEmpty() || LogicResults.difference(each, rows.get()).isEmpty()) {
      return Optional.empty();
    }
    return askOracle(last, rows.get());
  }

  private String explainError(String sql, IguazuException error) throws SQLException {
    if (error instanceof SourceException refusal) {
      return refusal.reason();
    }
    if (ERROR_ONLY_IN_POSTGRESQL.matcher(error.getMessage()).find()
        || !catchUp()
        || errorOfOracle(sql).isPresent()) {
      return error.getMessage();
    }
    isTainted = true;
    throw error;
  }

  private Optional<String> explainSuccess(String sql, boolean isChange) throws SQLException {
    if (!catchUp()) {
      return Optional.of("the oracle could not follow an earlier statement");
    }
    Optional<String> error = errorOfOracle(sql);
    isTainted = isChange && error.isPresent();
    if (error.isPresent() && ERROR_IN_DATA.matcher(error.get()).find()) {
      throw new AssertionError("succeeded, but should fail with " + error.get());
    }
    return Optional.of(
        error.isPresent()
            ? "Iguazu takes SQL that DuckDB refuses"
            : "its error rests on a refused record or on the dialect");
  }

  private Optional<String> askOracle(String sql, List<List<Object>> rows) throws SQLException {
    if (!catchUp()) {
      return Optional.of("the oracle could not follow an earlier statement");
    }
    try {
      Rows.assertAnswers(sql, rows, oracle);
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of("the recorded result does not apply, and the oracle has none");
    }
  }

  /** Returns whether the oracle now has the same tables and rows. */
  private boolean catchUp() throws SQLException {
    if (oracle == null) {
      oracle = new DuckDb();
    }
    while (!isTainted && !unknownToOracle.isEmpty()) {
      isTainted = errorOfOracle(unknownToOracle.remove()).isPresent();
    }
    return !isTainted;
  }

  private Optional<String> errorOfOracle(String sql) {
    try {
      oracle.execute(sql);
      return Optional.empty();
    } catch (SQLException e) {
      return Optional.of(e.getMessage());
    }
  }

  @Override
  public void close() throws SQLException {
    if (oracle != null) {
      oracle.close();
    }
  }
}
