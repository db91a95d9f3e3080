package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each operator stops at the memory limit and when it is cancelled, and the session carries on. */
class QueryLimitsTest {
  private static final SearchOptions SMALL = SearchOptions.DEFAULT.withMemoryLimit(1 << 20);
  private static final Engine ENGINE = new Engine(2, Driver.INLINE, null);
  private static final Session SESSION = ENGINE.newSession(Catalog.EMPTY);

  @BeforeAll
  static void fill() {
    run(
        "CREATE TABLE t AS SELECT i AS a, i * 7919 % 200003 AS b FROM generate_series(1, 200000) s(i)",
        SearchOptions.DEFAULT);
    run(
        "CREATE TABLE edge AS SELECT i % 400 AS s, i / 400 AS t FROM generate_series(0, 159999) s(i)",
        SearchOptions.DEFAULT);
  }

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          holding the result | SELECT a, b FROM t
          HashJoin over      | SELECT max(x.a + y.a) FROM t x JOIN t y ON x.a = y.b
          HashAggregate over | SELECT max(n) FROM (SELECT count(*) AS n FROM t GROUP BY b) g
          Aggregate over     | SELECT count(DISTINCT a), count(DISTINCT b) FROM t
          Sort over          | SELECT a FROM t ORDER BY b
          TopN over          | SELECT a FROM t ORDER BY b LIMIT 90000
          SlideWindow over   | SELECT max(n) FROM (SELECT a + sum(b) OVER () AS n FROM t) w
          Materialize over   | WITH m AS MATERIALIZED (SELECT a, b FROM t) SELECT sum(a + b) FROM m
          MultiwayJoin over  | SELECT count(*) FROM edge x, edge y, edge z WHERE x.t = y.s AND y.t = z.s AND z.t = x.s
          Iterate            | WITH RECURSIVE r(n) AS (SELECT 1 UNION SELECT 2 * n + k FROM r, (VALUES (0), (1)) v(k)) SELECT count(*) FROM r
          """)
  void overTheLimitAQueryNamesItsOperator(String operator, String sql) {
    assertThatThrownBy(() -> run(sql, SMALL))
        .isInstanceOf(IguazuException.class)
        .hasMessageContainingAll(operator, "memory limit of 1.0 MB", "--memory-limit");
    assertThat(run("SELECT count(*) FROM t WHERE a < b", SMALL).rows().rowCount()).isOne();
  }

  @Test
  void whatAnOperatorHasLetGoNoLongerCounts() {
    String branch = "SELECT max(n) AS n FROM (SELECT count(*) AS n FROM t GROUP BY b % 3000) g";
    String sql =
        "SELECT count(*) FROM ("
            + String.join(" UNION ALL ", Collections.nCopies(60, branch))
            + ") u";
    assertThat(run(sql, SearchOptions.DEFAULT.withMemoryLimit(2 << 20)).row(0))
        .containsExactly(60L);
  }

  @Test
  void streamedRowsComeInOrderAndAreNotHeld() {
    Response response =
        SESSION.stream(
            SourceText.of("query", "SELECT i FROM generate_series(0, 2999999) s(i)"), SMALL);
    AtomicLong next = new AtomicLong();
    ((Response.Streamed) response)
        .rows()
        .forEachPart(part -> {
          assertThat(Arrays.copyOf(part.column(0).values(), part.rowCount()))
              .isEqualTo(LongStream.range(next.get(), next.addAndGet(part.rowCount())).toArray());
        });
    assertThat(next).hasValue(3_000_000);
  }

  /** None of these would end within a minute. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT count(*) FROM generate_series(1, 1000000000000000) s(i)",
        "SELECT count(*) FROM t x, t y, t z WHERE x.a + y.a < z.b",
        "SELECT count(*) FROM t x WHERE EXISTS (SELECT 1 FROM t y WHERE y.a + x.a < 0)",
        "SELECT count(*) FROM edge p, edge q, edge r, edge u, edge v, edge w, edge x WHERE p.t = q.s AND q.t = r.s AND r.t = u.s AND u.t = v.s AND v.t = w.s AND w.t = x.s AND x.t = p.s"
      })
  @Timeout(60)
  void anInterruptCancels(String sql) throws InterruptedException {
    RowStream rows =
        ((Response.Streamed) SESSION.stream(SourceText.of("query", sql), SearchOptions.DEFAULT))
            .rows();
    FutureTask<Duration> query = new FutureTask<>(() -> rows.forEachPart(_ -> {}));
    Thread caller = Thread.ofPlatform().daemon().start(query);
    Thread.sleep(150);
    caller.interrupt();
    assertThatThrownBy(query::get).hasRootCauseMessage("the query was cancelled");
    assertThat(run("SELECT count(*) FROM t", SMALL).row(0)).containsExactly(200_000L);
  }

  @Test
  void anIndexFollowsEachChangeOfItsTable() {
    run("CREATE TABLE k (id int PRIMARY KEY, v int)", SearchOptions.DEFAULT);
    run("INSERT INTO k SELECT b, a FROM t", SearchOptions.DEFAULT);
    String lookUp = "SELECT count(v) FROM k WHERE id = 0";
    assertThat(
            ((Response.Answer) SESSION.prepare(SourceText.of("query", lookUp), SMALL))
                .plan()
                .explain())
        .contains("IndexScan");
    assertThat(run(lookUp, SMALL).row(0)).containsExactly(0L);
    run("INSERT INTO k VALUES (0, 1)", SearchOptions.DEFAULT);
    assertThat(run(lookUp, SMALL).row(0)).containsExactly(1L);
    run("UPDATE k SET id = -1 WHERE id = 0", SearchOptions.DEFAULT);
    assertThat(run(lookUp, SMALL).row(0)).containsExactly(0L);
  }

  private static QueryResult run(String sql, SearchOptions options) {
    return SESSION.run(SourceText.of("query", sql), options) instanceof Response.Answer answer
        ? answer.result()
        : null;
  }
}
