package dev.iguazu.stress.differential;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.differential.Route.Machine;
import dev.iguazu.stress.differential.Verdict.Kind;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.PostgreSql;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.stress.query.RandomScript;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;

/** One random database, loaded into each engine and oracle, and the judging of queries on it. */
final class Jury implements AutoCloseable {
  /** The start of a join's condition, which compares a column of each side. */
  private static final Pattern JOIN_ON =
      Pattern.compile(" ON (\\((r\\d+\\.\\w+) [A-Z <=>]+ (r\\d+\\.\\w+))");

  /** PostgreSQL needs an equality in a full join, so it gets one that always holds. */
  private static final String ALWAYS_EQUAL = " ON num_nulls($2) / 2 = num_nulls($3) / 2 AND $1";

  private final List<String> setup;
  private final Map<Machine, Session> sessions = new EnumMap<>(Machine.class);
  private final RuleCoverage coverage;
  private DuckDb duckDb;

  Jury(RandomDatabase database, Map<Machine, Engine> engines, RuleCoverage coverage)
      throws SQLException {
    this.setup = Lists.concatenate(database.definitions(), database.inserts());
    this.coverage = coverage;
    this.duckDb = newDuckDb();
    engines.forEach((machine, engine) -> sessions.put(machine, engine.newSession(Catalog.EMPTY)));
    sessions.values().forEach(session -> setup.forEach(statement -> Rows.of(session, statement)));
  }

  Verdict judge(RandomScript script, List<Route> routes) throws SQLException {
    Answer ours = null;
    for (Route route : routes) {
      Answer answer = run(script.sql(), route);
      if (!answer.hasRows() && !overflowed(answer) && !route.isBlockedIn(answer)) {
        return new Verdict(Kind.FAILED, answer.failure() + "\n" + route, false);
      }
      Optional<String> difference =
          ours == null ? Optional.empty() : answer.differenceFrom(ours, script.isOrdered());
      if (difference.isPresent()) {
        return new Verdict(Kind.PLANS_DIFFER, difference.get() + "\n" + route, false);
      }
      ours = ours == null && answer.hasRows() ? answer : ours;
    }
    return ours == null ? new Verdict(Kind.OVERFLOWED, "", false) : askOracles(script, ours);
  }

  private static boolean overflowed(Answer answer) {
    return answer.failure() instanceof IguazuException && answer.failedWith("out of range");
  }

  private Answer run(String script, Route route) {
    try {
      SearchOptions options = route.options().withInspection(coverage.inspection());
      Response last = null;
      for (String statement : Answer.statements(script)) {
        last = sessions.get(route.machine()).run(SourceText.of("q", statement), options);
      }
      if (last instanceof Response.Answer answer) {
        coverage.add(answer.plan());
      }
      return new Answer(Rows.of(last).orElseThrow(), null);
    } catch (RuntimeException | AssertionError | StackOverflowError failure) {
      return Answer.failed(failure);
    }
  }

  private Verdict askOracles(RandomScript script, Answer ours) throws SQLException {
    boolean isOrdered = script.isOrdered();
    BiFunction<Kind, String, Verdict> verdict =
        (kind, detail) -> new Verdict(kind, detail, !ours.rows().isEmpty());
    Answer theirs = askDuckDb(script, false);
    if (theirs.confirms(ours, isOrdered)) {
      return verdict.apply(Kind.AGREED, "");
    }
    if (theirs.failedWith("Out of Range", "out of range", "Could not cast value")) {
      return verdict.apply(Kind.OVERFLOWED, "");
    }
    String difference =
        "DuckDB: " + ours.differenceFrom(theirs, isOrdered).orElse("" + theirs.failure());
    if (askDuckDb(script, true).confirms(ours, isOrdered)) {
      return verdict.apply(Kind.SETTLED_BY_OPTIMIZED_DUCKDB, difference);
    }
    Answer arbiter = askPostgreSql(script);
    if (theirs.hasRows() && arbiter.confirms(ours, isOrdered)) {
      return verdict.apply(Kind.SETTLED_BY_POSTGRESQL, difference);
    }
    Optional<String> objection = ours.differenceFrom(arbiter, isOrdered);
    return theirs.hasRows() || objection.isPresent()
        ? verdict.apply(
            Kind.DISPUTED, difference + "\nPostgreSQL: " + objection.orElse("" + arbiter.failure()))
        : verdict.apply(Kind.REFUSED_BY_DUCKDB, difference);
  }

  private Answer askDuckDb(RandomScript script, boolean optimizes) throws SQLException {
    if (optimizes) {
      duckDb.execute("PRAGMA enable_optimizer");
    }
    Answer answer = Answer.of(duckDb, script.sql());
    // An internal error can leave DuckDB unusable.
    if (optimizes || answer.failedWith("INTERNAL", "FATAL")) {
      duckDb.close();
      duckDb = newDuckDb();
    }
    return answer;
  }

  private Answer askPostgreSql(RandomScript script) throws SQLException {
    if (!PostgreSql.isGiven()) {
      return Answer.failed(new SQLException("no server is given"));
    }
    try (PostgreSql server = new PostgreSql()) {
      // Before version 16 it has no any_value, and min is one of the answers that that may give.
      String sql = (String.join(";\n", setup) + ";\n" + script.sql()).replace("any_value(", "min(");
      return Answer.of(server, JOIN_ON.matcher(sql).replaceAll(ALWAYS_EQUAL));
    }
  }

  private DuckDb newDuckDb() throws SQLException {
    DuckDb oracle = new DuckDb();
    oracle.execute("SET threads = 1");
    oracle.execute("PRAGMA disable_optimizer");
    // It would fail even where a CASE keeps such a subquery from being read.
    oracle.execute("SET scalar_subquery_error_on_multiple_rows = false");

    for (String statement : setup) {
      try { // An index changes no rows, and DuckDB has none on intervals.
        if (!statement.startsWith("CREATE INDEX")) {
          oracle.execute(statement);
        }
      } catch (SQLException refusal) {
        // Without a view that it has no means for, it refuses the queries that read it.
        if (!statement.startsWith("CREATE VIEW")
            || !refusal.getMessage().contains("Not implemented")) {
          throw refusal;
        }
      }
    }
    return oracle;
  }

  @Override
  public void close() throws SQLException {
    duckDb.close();
  }
}
