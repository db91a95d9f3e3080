package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.Rows;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A subquery under a CASE fails for the rows that reach it, and for no others, in any plan. */
class GuardedSubqueriesTest {
  private static final String TABLES =
      """
      CREATE TABLE p (k int); INSERT INTO p VALUES (1), (2), (3);
      CREATE TABLE q (k int, v int, d float8);
      INSERT INTO q VALUES (1, 2147483647, 1e308), (1, 0, 1e308), (2, 3, 1), (3, 6, 2);
      CREATE TABLE none (k int)
      """;

  private static final Engine ENGINE = new Engine(2, Driver.INLINE, null);
  private static final Session SESSION = ENGINE.newSession(Catalog.EMPTY);

  @BeforeAll
  static void createTables() {
    Script.split(SourceText.of("tables", TABLES))
        .forEach(each -> SESSION.run(each, SearchOptions.DEFAULT));
  }

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  /** Each fails where k is 1. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      value = {
        "(SELECT max(v + 1) FROM q WHERE q.k = p.k) => 4 7",
        "(SELECT max(v::smallint) FROM q WHERE q.k = p.k) => 3 6",
        "(SELECT sum(d) FROM q WHERE q.k = p.k) => 1.0 2.0",
        "(SELECT v FROM q WHERE q.k = p.k) => 3 6",
        "(SELECT max(z) FROM (SELECT k, 6 / v AS z FROM q) x WHERE x.k = p.k) => 2 1",
        "(SELECT count(*) FROM q WHERE q.k + 0 = 6 / (p.k - 1)) => 0 1",
        "(SELECT count(*) FROM generate_series(1, 4, p.k - 1)) => 4 2",
        "(SELECT max(n) FROM (SELECT ntile(p.k - 1) OVER () AS n FROM q) x) => 1 2",
        "6 / (p.k - 1) IN (SELECT v FROM q) => true true",
        "EXISTS (SELECT 1 FROM q WHERE v = 6 / (p.k - 1)) => true true",
        "(SELECT (SELECT v FROM q WHERE q.k = x.k) FROM p x WHERE x.k = p.k) => 3 6",
        "(WITH RECURSIVE r (n) AS (SELECT p.k UNION ALL SELECT n + 6 / (n - 1) FROM r WHERE n < 4) SELECT max(n) FROM r) => 8 6"
      })
  void aCorrelatedOneFailsOnlyForItsOwnRow(String subquery, String values) {
    assertRows(guarded("k > 1", subquery), "null " + values);
    assertFails(guarded("k > 0", subquery));
  }

  /** Each fails for any row. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "(SELECT 1 / 0)",
        "(SELECT max(v + 1) FROM q)",
        "(SELECT v + 1 FROM q ORDER BY 1 LIMIT 1)",
        "k IN (SELECT v * 2 FROM q)",
        "(SELECT count(*) FROM q WHERE v + 1 = p.k)",
        "(SELECT count(*) FROM q a, q b WHERE a.v + 1 = b.v AND b.k = p.k)",
        "(SELECT max(z) FROM limited WHERE z > p.k)",
        "(SELECT count(*) FROM limited a, limited b WHERE a.z = b.z)",
        "(SELECT max(z) FROM through WHERE z > p.k)",
        "(SELECT max(n) FROM doubling WHERE n > p.k)"
      })
  void anyOtherFailsOnlyIfSomeRowReachesIt(String subquery) {
    String with =
        """
        WITH RECURSIVE limited AS (SELECT 6 / v AS z FROM q ORDER BY 1 LIMIT 3),
          through AS MATERIALIZED (SELECT z FROM limited),
          doubling (n) AS (SELECT 1 UNION ALL SELECT n * 2 FROM doubling)
        """;
    assertRows(with + guarded("k > 3", subquery), "null null null");
    assertFails(with + guarded("k > 2", subquery));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      value = {
        "SELECT count(q.k) FROM p LEFT JOIN q ON v = CASE WHEN p.k > 1 THEN (SELECT max(6 / (p.k - 1) + 0 * x.k) FROM p x) END => 2",
        "SELECT count(*) FROM p FULL JOIN q ON CASE WHEN v > 0 THEN (SELECT max(6 / v + 0 * x.k) FROM p x WHERE x.k = p.k) = p.k END => 5",
        "SELECT (SELECT sum(6 / v) FROM q WHERE q.k = p.k) FROM p WHERE k > 1 ORDER BY k => 2 1",
        "SELECT y FROM (SELECT k FROM p WHERE k > 1) x, LATERAL (SELECT 6 / v AS y FROM q WHERE q.k = x.k) l ORDER BY k => 2 1",
        "SELECT k FROM p WHERE k > 1 AND k IN (SELECT 6 / v FROM q WHERE q.k = p.k) => 2",
        "SELECT (SELECT v FROM q WHERE q.k = p.k ORDER BY 6 / v LIMIT 1) FROM p WHERE k > 1 ORDER BY k => 3 6",
        "SELECT (SELECT CASE WHEN q.k = p.k THEN (SELECT 6 / q.v FROM p x WHERE x.k = q.k) END FROM q WHERE q.k = p.k) FROM p WHERE k > 1 ORDER BY k => 2 1",
        "SELECT (SELECT (SELECT 6 / x.v FROM q x WHERE x.k = q.k) FROM q WHERE q.k = p.k) FROM p WHERE k > 1 ORDER BY k => 2 1",
        "SELECT (SELECT count(*) FROM (SELECT v FROM q WHERE q.k = p.k) x, generate_series(1, 6 / v)) FROM p WHERE k > 1 ORDER BY k => 2 1",
        "SELECT EXISTS (SELECT 1 FROM q WHERE q.k = p.k HAVING 6 / min(v) > 1) FROM p WHERE k > 1 ORDER BY k => true false",
        "SELECT EXISTS (SELECT 1 FROM q WHERE q.k = p.k GROUP BY d HAVING 6 / min(v) > 1) FROM p WHERE k > 1 ORDER BY k => true false",
        "SELECT EXISTS (SELECT 1 FROM (SELECT min(v) OVER () AS m FROM q WHERE q.k = p.k) x WHERE 6 / m > 1) FROM p WHERE k > 1 ORDER BY k => true false",
        "WITH c AS MATERIALIZED (SELECT 6 / v AS z FROM q) SELECT count((SELECT max(z) FROM c)) FROM none => 0",
        "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n FROM r) SELECT EXISTS (SELECT 1 FROM r) => true",
        "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT CASE WHEN k > 2 THEN (SELECT max(n) + k FROM (SELECT n FROM r LIMIT 4) x) END FROM p ORDER BY k => null null 7",
        "SELECT (WITH one AS (SELECT v FROM q WHERE q.k >= p.k LIMIT 1) SELECT count(*) FROM one a, one b WHERE a.v = b.v) FROM p => 1 1 1",
        "SELECT count(*) FROM (SELECT k FROM p LIMIT 1) a FULL JOIN p b ON EXISTS (SELECT 1 FROM q WHERE q.k = a.k AND q.k = b.k) => 3"
      })
  void givesTheRowsOfRunningItForEachRow(String query, String rows) {
    assertRows(query, rows);
  }

  @Test
  void aGuardLeavesAnEqualityToHashOn() {
    String sql = guarded("k > 1", "(SELECT count(*) FROM q WHERE v + 1 = p.k)");
    Response.Answer answer =
        (Response.Answer) SESSION.prepare(SourceText.of("query", sql), SearchOptions.DEFAULT);
    assertThat(answer.plan().explain().lines().filter(line -> line.contains("NestedLoopJoin")))
        .noneMatch(line -> line.contains("="));
  }

  private static String guarded(String condition, String subquery) {
    return "SELECT CASE WHEN " + condition + " THEN " + subquery + " END FROM p ORDER BY k";
  }

  private static Stream<SearchOptions> routes() {
    return Stream.concat(
        Stream.of(SearchOptions.DEFAULT),
        IntStream.range(0, 12)
            .mapToObj(seed -> SearchOptions.DEFAULT.withCostModel(new ErraticCosts(seed))));
  }

  private static void assertRows(String sql, String expected) {
    routes()
        .forEach(options ->
            assertThat(
                    Rows.of(SESSION, sql, options).stream()
                        .map(row -> String.valueOf(row.getFirst()))
                        .collect(Collectors.joining(" ")))
                .as("%s", options.costModel())
                .isEqualTo(expected));
  }

  private static void assertFails(String sql) {
    routes()
        .forEach(options ->
            assertThatThrownBy(() -> Rows.of(SESSION, sql, options))
                .isInstanceOf(EvaluationException.class));
  }
}
