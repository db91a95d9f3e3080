package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Small statements with the answers that PostgreSQL gives. */
class AnswersTest {
  private static final String TABLES =
      """
      CREATE TABLE t (k integer PRIMARY KEY, v integer, span interval);
      INSERT INTO t VALUES (1, 10, '1 month 1 day'), (2, 20, '10 days 01:00'), (3, NULL, NULL);
      CREATE TABLE u (k integer, w integer);
      INSERT INTO u VALUES (1, 5), (1, 6), (2, 70);
      CREATE TABLE n (big decimal(38,0), small decimal(38,37));
      INSERT INTO n VALUES (1, 1), (99999999999999999999999999999999999999, 9.9999999999999999999999999999999999999);
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT k FROM t WHERE (k, v) = (SELECT 1, 10) => [1]
          SELECT k, (k, v) < (SELECT k, w FROM u WHERE u.k = t.k AND w <> 6) FROM t ORDER BY k => [1, false][2, true][3, null]
          SELECT k, (k, v) <> (SELECT 3, 30) FROM t ORDER BY k => [1, true][2, true][3, null]
          SELECT k, CASE WHEN k > 9 THEN (k, v) = (SELECT k, w FROM u) END FROM t ORDER BY k => [1, null][2, null][3, null]
          SELECT (k, sum(v)) >= (SELECT 2, 20) FROM t GROUP BY k ORDER BY k => [false][true][true]
          SELECT (k, row_number() OVER (ORDER BY k DESC)) = (SELECT 2, 2) FROM t ORDER BY k => [false][true][false]
          SELECT (k, (SELECT max(w) FROM u)) > (SELECT 2, 3) FROM t ORDER BY k => [false][true][true]
          """)
  void rowsCompareWithSubqueries(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT s FROM t, (u JOIN LATERAL (SELECT t.v + u.w AS s) l ON true) j WHERE j.k = t.k ORDER BY s => [15][16][90]
          SELECT t.k, n FROM t, (u a JOIN (u b JOIN generate_series(1, t.k) n ON n = b.k) i ON a.w = i.w) j ORDER BY 1, 2 => [1, 1][1, 1][2, 1][2, 1][2, 2][3, 1][3, 1][3, 2]
          SELECT k, (SELECT grouping(t.k)) FROM t GROUP BY ROLLUP (k) ORDER BY k => [1, 0][2, 0][3, 0][null, 1]
          SELECT k, (SELECT count(*) FROM u WHERE u.k > grouping(t.k, t.v)) FROM t GROUP BY ROLLUP (k, v) ORDER BY 1, 2 => [1, 1][1, 3][2, 1][2, 3][3, 1][3, 3][null, 0]
          SELECT k FROM t GROUP BY ROLLUP (k) HAVING EXISTS (SELECT 1 WHERE grouping(k) = 1) => [null]
          SELECT (SELECT grouping(k)) FROM t GROUP BY k => [0][0][0]
          CREATE VIEW "Odd" AS SELECT k FROM t WHERE k = 3; SELECT * FROM odd => [3]
          """)
  void namesReachOutwards(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT sum(span)::text, avg(span)::text, (sum(span) FILTER (WHERE k > 5))::text FROM t => [1 mon 11 days 01:00:00, 20 days 12:30:00, null]
          SELECT (avg(span) OVER (ORDER BY k ROWS 1 PRECEDING))::text FROM t ORDER BY k => [1 mon 1 day][20 days 12:30:00][10 days 01:00:00]
          SELECT t.k, sum(span)::text FROM t JOIN u ON t.k = u.k GROUP BY t.k ORDER BY sum(span) => [2, 10 days 01:00:00][1, 2 mons 2 days]
          SELECT avg((SELECT span FROM t WHERE t.k = u.k))::text FROM u => [24 days 00:20:00]
          """)
  void intervalsAddUp(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT d::date::text FROM generate_series(timestamp '2024-01-31', '2024-04-30', '1 month') d => [2024-01-31][2024-02-29][2024-03-29][2024-04-29]
          SELECT d::timestamp::text FROM generate_series(date '2024-01-02', date '2024-01-01', interval '-12 hours') d => [2024-01-02 00:00:00][2024-01-01 12:00:00][2024-01-01 00:00:00]
          SELECT k, count(d) FROM t LEFT JOIN generate_series(timestamp '2024-01-01', '2024-03-01', span) d ON true GROUP BY k ORDER BY k => [1, 2][2, 6][3, 0]
          SELECT count(*) FROM generate_series(timestamp '2024-01-01', (SELECT timestamp '2024-01-01' + max(span) FROM t), '1 day') => [33]
          SELECT k, generate_series(2, k) FROM t ORDER BY 1, 2 DESC => [2, 2][3, 3][3, 2]
          SELECT generate_series(1, 3) * 2, generate_series(5, 1, -4) ORDER BY 1 => [2, 5][4, 1][6, null]
          SELECT generate_series(1, count(*)), count(*) OVER () FROM u GROUP BY k ORDER BY 1 => [1, 2][1, 2][2, 2]
          SELECT DISTINCT generate_series(1, k + 1) FROM t GROUP BY k + 1 ORDER BY 1 LIMIT 3 => [1][2][3]
          SELECT k FROM t WHERE 2 IN (SELECT generate_series(1, t.k)) ORDER BY k => [2][3]
          SELECT count(*) FROM (SELECT generate_series(1, v) FROM t) x => [30]
          SELECT generate_series(1, (SELECT max(k) FROM u)) ORDER BY 1 => [1][2]
          SELECT generate_series(-9223372036854775807, 9223372036854775807, 9223372036854775807) => [-9223372036854775807][0][9223372036854775807]
          """)
  void seriesGiveRows(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT big > small, big = small, small <= big, -big < small FROM n ORDER BY big => [false, true, true, true][true, false, true, true]
          SELECT big IN (0.5, 1.0), big > 0.5, small < 10000000000000000000000000000000000000 FROM n ORDER BY big => [true, true, true][false, true, true]
          SELECT a.big FROM n a JOIN n b ON a.big = b.small => [1]
          SELECT big FROM n WHERE big NOT IN (SELECT small FROM n) => [99999999999999999999999999999999999999]
          SELECT 9223372036854775807 > small, small BETWEEN -big AND big FROM n ORDER BY big => [true, true][true, true]
          SELECT 99999999999999999999999999999999999999 > 0.99999999999999999999999999999999999999 => [true]
          """)
  void decimalsOfAnySizeCompare(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          UPDATE t SET v = w FROM u WHERE t.k = u.k AND w > 5; SELECT k, v FROM t ORDER BY k => [1, 6][2, 70][3, null]
          UPDATE t x SET v = v + 1 FROM u WHERE x.k = u.k; SELECT k, v FROM t ORDER BY k => [1, 11][2, 21][3, null]
          UPDATE t SET v = o.v FROM t o WHERE o.k = t.k + 1; SELECT k, v FROM t ORDER BY k => [1, 20][2, null][3, null]
          UPDATE t SET v = 60 / (k - 1) WHERE k > 1; SELECT v FROM t ORDER BY k => [10][60][30]
          UPDATE t SET v = (SELECT w FROM u WHERE u.k = t.k) WHERE k > 1; SELECT v FROM t ORDER BY k => [10][70][null]
          DELETE FROM t USING u WHERE t.k = u.k; SELECT k FROM t => [3]
          TRUNCATE TABLE u; DELETE FROM t USING u; SELECT count(*), (SELECT count(*) FROM u) FROM t => [3, 0]
          WITH t AS (SELECT 2 AS k) DELETE FROM t WHERE k IN (SELECT k FROM t); SELECT k FROM t ORDER BY k => [1][3]
          WITH m AS (SELECT max(w) AS w FROM u) UPDATE t SET v = w FROM m WHERE v IS NULL; SELECT v FROM t ORDER BY k => [10][20][70]
          WITH RECURSIVE r (i) AS (SELECT 8 UNION ALL SELECT i + 1 FROM r WHERE i < 9) INSERT INTO u SELECT i, i FROM r; SELECT sum(k) FROM u => [21]
          WITH c AS (SELECT 9 AS k) INSERT INTO u VALUES ((SELECT k FROM c), 0); SELECT max(k) FROM u => [9]
          """)
  void changesReadOtherTables(String script, String rows) {
    assertThat(run(script)).isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          SELECT (1, 2) = (SELECT k, w FROM u) => more than one row
          SELECT * FROM t, (u JOIN (SELECT t.v) l ON true) j => there is no table "t"
          SELECT * FROM t, (u JOIN u b ON t.v = 1) j => there is no table "t"
          SELECT b FROM (VALUES (1, 2)) x (a, b) GROUP BY a => column "x.b" must be in GROUP BY
          SELECT * FROM generate_series(timestamp '2024-01-01', '2024-03-01', '0 days') => step size cannot equal zero
          SELECT k FROM t WHERE generate_series(1, 2) = k => generate_series is not allowed in WHERE
          UPDATE t SET v = k FROM u => column "k" is ambiguous
          UPDATE t SET v = max(w) FROM u => an aggregate is not allowed in UPDATE
          UPDATE t SET v = generate_series(1, 2) => generate_series is not allowed in UPDATE
          DELETE FROM t USING u WHERE k = 1 => column "k" is ambiguous
          SELECT count(*) FROM generate_series(date '2000-01-01', date '3000-01-01', '1 month') => more than 10000 values
          SELECT sum(DISTINCT span) FROM t => sum of DISTINCT intervals is not supported
          SELECT generate_series(1, 2) FROM t GROUP BY 1 => in GROUP BY is not supported
          SELECT generate_series(1, generate_series(1, 2)) => not allowed in another generate_series
          """)
  void errorsNameTheirCause(String script, String message) {
    assertThatThrownBy(() -> run(script))
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"WHERE i IN (SELECT i FROM chosen)", "FROM chosen c WHERE c.i = big.i"})
  void anUpdateKeepsEachRowOnceWhicheverRowsALimitTakes(String clauses) {
    String script =
        """
        CREATE TABLE big AS SELECT i, 0 AS hit FROM generate_series(1, 50000) i;
        WITH chosen AS (SELECT i FROM big GROUP BY i LIMIT 100) UPDATE big SET hit = 1 %s;
        SELECT count(*), count(DISTINCT i), sum(hit) FROM big
        """
            .formatted(clauses);
    assertThat(run(script)).isEqualTo("[50000, 50000, 100]");
  }

  @Test
  void statisticsOfMissingTablesAreListed() {
    String json =
        "{\"tables\": {\"T\": {\"rows\": 1}, \"later\": {\"rows\": 1}, \"typo\": {\"rows\": 1}}}";
    try (Engine engine = new Engine(2, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.fromDdl("CREATE TABLE t (i integer)", json));
      Scripts.run(session, "CREATE TABLE later (i integer)");
      assertThat(session.unknownTablesWithStatistics()).containsExactly("typo");
    }
  }

  private static String run(String script) {
    try (Engine engine = new Engine(2, Driver.INLINE, null)) {
      return Scripts.run(engine.newSession(Catalog.EMPTY), TABLES + script);
    }
  }
}
