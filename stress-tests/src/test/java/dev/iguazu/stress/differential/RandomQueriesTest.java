package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.stress.differential.Route.Machine;
import dev.iguazu.stress.differential.Verdict.Kind;
import dev.iguazu.stress.oracle.PostgreSql;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.stress.query.RandomScript;
import dev.iguazu.stress.query.Shrinker;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Random queries on random databases give DuckDB's rows, by each {@link Route}. Every query on
 * which they do not simply agree is written to {@code target/random-queries.txt}, with the totals.
 */
class RandomQueriesTest {
  private static final int FIRST = Integer.getInteger("iguazu.random.first", 0);
  private static final int QUICK = 800;
  private static final int QUERIES =
      Integer.getInteger(
          "iguazu.random.queries", Boolean.getBoolean("iguazu.long") ? 100_000 : QUICK);
  private static final int QUERIES_PER_DATABASE = 100;
  private static final int MOST_SHRUNK = 8;
  private static final Duration SHRINKING_TIME = Duration.ofSeconds(3);

  private final Map<Machine, Engine> engines = new EnumMap<>(Machine.class);
  private final RuleCoverage coverage = new RuleCoverage();
  private final Map<Kind, Integer> verdicts = new EnumMap<>(Kind.class);
  private final List<String> violations = new ArrayList<>();
  private int withRows;

  @Test
  void agreeWithDuckDbByEveryRoute() throws IOException, SQLException {
    assumeTrue(
        QUERIES <= QUICK || PostgreSql.isGiven(),
        "DuckDB answers about one query in a thousand wrongly; set iguazu.postgresql to settle those");
    try (PrintWriter log =
        new PrintWriter(Files.newBufferedWriter(Path.of("target", "random-queries.txt")), true)) {
      Stream.of(Machine.values()).forEach(machine -> engines.put(machine, machine.start()));
      for (int seed = FIRST; seed < FIRST + QUERIES; ) {
        int number = seed / QUERIES_PER_DATABASE;
        RandomDatabase database = databaseFrom(-1 - number);
        try (Jury jury = new Jury(database, engines, coverage)) {
          for (; seed < Math.min(FIRST + QUERIES, (number + 1) * QUERIES_PER_DATABASE); seed++) {
            check(seed, database, jury, log);
          }
        }
      }
      log.printf(
          "%s, with rows: %d%nnever fired: %s, never ran: %s%n",
          verdicts, withRows, coverage.neverFired(), coverage.neverRan());
    } finally {
      engines.values().forEach(Engine::close);
    }
    assertThat(violations.stream().limit(MOST_SHRUNK)).as("%s", verdicts).isEmpty();
    assertThat(withRows).as("queries with rows").isGreaterThan(QUERIES / 2);
    assertThat(verdicts.getOrDefault(Kind.REFUSED_BY_DUCKDB, 0)).isLessThan(QUERIES / 25);
    assertThat(verdicts.getOrDefault(Kind.OVERFLOWED, 0)).isLessThan(QUERIES / 25);
    assertThat(coverage.neverFired()).as("rules that never fired").isEmpty();
    assertThat(coverage.neverRan()).as("rules in no plan that ran").isEmpty();
  }

  /** Draws again where a constant in a view is out of range, as Iguazu then refuses the view. */
  private RandomDatabase databaseFrom(long seed) {
    RandomDatabase database = new RandomDatabase(seed);
    Session session = engines.values().iterator().next().newSession(Catalog.EMPTY);
    try {
      database.definitions().forEach(statement -> Rows.of(session, statement));
      return database;
    } catch (SourceException refusal) {
      assertThat(refusal).hasMessageContaining("out of range");
      return databaseFrom(seed - Integer.MAX_VALUE);
    }
  }

  private void check(int seed, RandomDatabase database, Jury jury, PrintWriter log)
      throws SQLException {
    RandomScript script = seed % 20 == 0 ? database.changesAndQuery(seed) : database.query(seed);
    List<Route> routes = Route.forSeed(seed);
    Verdict verdict = jury.judge(script, routes);
    verdicts.merge(verdict.kind(), 1, Integer::sum);
    withRows += verdict.returnsRows() ? 1 : 0;
    if (verdict.detail().isEmpty()) {
      return;
    }
    String report =
        "== %s, seed %d: %s%n%s%n".formatted(verdict.kind(), seed, verdict.detail(), script.sql());
    if (verdict.kind().isViolation()) {
      if (violations.size() < MOST_SHRUNK) {
        report +=
            "-- shrunk:%n%s%n-- on:%n%s;%n%s;%n"
                .formatted(
                    shrunk(script, verdict, jury, routes),
                    String.join(";\n", database.definitions()),
                    String.join(";\n", database.inserts()));
      }
      violations.add(report);
    }
    log.println(report);
  }

  private static String shrunk(RandomScript script, Verdict fault, Jury jury, List<Route> routes) {
    return Shrinker.shrink(
        script.sql(),
        sql -> {
          try {
            Verdict verdict = jury.judge(new RandomScript(sql, false), routes);
            return verdict.kind() == fault.kind()
                && (fault.kind() != Kind.FAILED || verdict.detail().equals(fault.detail()));
          } catch (SQLException broken) {
            throw new IllegalStateException(broken);
          }
        },
        SHRINKING_TIME);
  }
}
