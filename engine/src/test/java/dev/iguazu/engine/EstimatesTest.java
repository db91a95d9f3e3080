package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Estimates from measured statistics come near the truth on skewed and correlated data. */
class EstimatesTest {
  private static final Engine ENGINE = new Engine(2, Driver.INLINE, null);
  private static final Session SESSION = ENGINE.newSession(Catalog.EMPTY);

  @BeforeAll
  static void createTables() {
    Scripts.run(
        SESSION,
        """
        CREATE TABLE author (id int PRIMARY KEY, fame int, city int, country int, name text);
        INSERT INTO author SELECT i, 20000 / i, i % 50, i % 50 / 5,
          CASE WHEN i % 4 = 0 THEN 'Dr ' ELSE '' END || i FROM generate_series(1, 20000) s(i);
        CREATE TABLE book AS SELECT i AS author, n FROM generate_series(1, 20000) s(i),
          generate_series(1, 2000 / (i + 20)) t(n);
        CREATE TABLE prize AS SELECT i AS author FROM generate_series(1, 20000) s(i),
          generate_series(1, 300 / (i + 10)) t(n);
        CREATE TABLE stranger AS SELECT 19000 + i AS author FROM generate_series(1, 20000) s(i)
        """);
  }

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      value = {
        "a common value => author WHERE fame = 1",
        "a skewed range => author WHERE fame > 10",
        "a range beyond the sample => author WHERE id BETWEEN 500 AND 519",
        "correlated columns => author WHERE city = 7 AND country = 1",
        "a pattern => author WHERE name LIKE 'Dr %'",
        "an expression => author WHERE (id + city) % 3 = 0 OR length(name) < 5",
        "skew on both sides => book JOIN prize USING (author)",
        "keys that hardly overlap => author JOIN stranger ON author = id",
        "a filter that finds the many partners => author JOIN book ON author = id WHERE fame >= 10",
        "a filter that finds the few => author JOIN book ON author = id WHERE fame < 100"
      })
  void isWithinAFactorOfTwo(String what, String from) {
    assertThat(
            estimate("SELECT 1 FROM " + from)
                / Double.parseDouble(
                    Scripts.run(SESSION, "SELECT count(*) FROM " + from).replaceAll("\\D", "")))
        .as(what)
        .isBetween(0.5, 2.0);
  }

  @Test
  void doesNotDependOnTheOrderOfTheJoins() {
    String where = " WHERE id = book.author AND id = prize.author AND fame > 3";
    assertThat(estimate("SELECT 1 FROM author, book, prize" + where))
        .isEqualTo(estimate("SELECT 1 FROM prize, book, author" + where));
  }

  @Test
  void aCycleDoesNotCollapseToOneRow() {
    Scripts.run(
        SESSION,
        """
        CREATE TABLE knows (s int, t int, PRIMARY KEY (s, t));
        INSERT INTO knows SELECT i, i / 3 * 3 + (i + d) % 3 FROM generate_series(0, 29999) a(i), generate_series(1, 2) b(d)
        """);
    // There are 60,000 such triangles, and chance alone would make 8.
    assertThat(
            estimate(
                "SELECT 1 FROM knows a, knows b, knows c WHERE a.t = b.s AND b.t = c.s AND c.t = a.s"))
        .isBetween(200.0, 120_000.0);
  }

  @Test
  void followsChanges() {
    Scripts.run(SESSION, "CREATE TABLE t AS SELECT i % 10 AS k FROM generate_series(1, 1000) s(i)");
    assertThat(estimate("SELECT 1 FROM t WHERE k = 3")).isEqualTo(100);
    Scripts.run(SESSION, "INSERT INTO t SELECT 3 FROM generate_series(1, 500)");
    assertThat(estimate("SELECT 1 FROM t WHERE k = 3")).isEqualTo(600);
    Scripts.run(SESSION, "UPDATE t SET k = 3 WHERE k = 4");
    assertThat(estimate("SELECT 1 FROM t WHERE k = 3")).isEqualTo(700);
  }

  @Test
  void aConditionThatFailsOnTheSampleDoesNotFailThePlan() {
    assertThat(estimate("SELECT 1 FROM author WHERE 10 / city > 1")).isBetween(1.0, 20_000.0);
  }

  @Test
  void setOperationsHaveTheirOwnEstimates() {
    assertThat(estimate("SELECT id FROM author INTERSECT SELECT city FROM author"))
        .isBetween(10.0, 50.0);
    assertThat(estimate("SELECT city FROM author EXCEPT SELECT country FROM author"))
        .isBetween(30.0, 50.0);
  }

  private static double estimate(String sql) {
    return estimate(SESSION, sql);
  }

  private static double estimate(Session session, String sql) {
    return ((Response.Answer) session.prepare(SourceText.of("query", sql), SearchOptions.DEFAULT))
        .plan()
        .root()
        .rows();
  }

  @Test
  void aConditionThatCouldTakeVeryLongIsNotTriedOnTheSample() {
    assertThat(estimate("SELECT 1 FROM author WHERE length(name) < 0")).isLessThan(20);
    assertThat(estimate("SELECT 1 FROM author WHERE length(repeat(name, 10)) < 0"))
        .isGreaterThan(1000);
  }

  @Test
  void withoutValuesANamedThingIsTakenToBePopularAndReferredTo() {
    Session bare =
        ENGINE.newSession(
            Catalog.fromDdl(
                "CREATE TABLE kind (id int PRIMARY KEY, name text UNIQUE); CREATE TABLE fact (kind int NOT NULL, city text NOT NULL)",
                """
                {"tables": {"kind": {"rows": 100}, "fact": {"rows": 1000000,
                  "columns": {"kind": {"distinct": 4}, "city": {"distinct": 10000}}}}}
                """));
    assertThat(estimate(bare, "SELECT 1 FROM fact WHERE city = 'Paris'"))
        .isBetween(10_000.0, 20_000.0);
    assertThat(estimate(bare, "SELECT 1 FROM fact JOIN kind ON kind = id WHERE name = 'x'"))
        .isBetween(240_000.0, 260_000.0);
  }
}
