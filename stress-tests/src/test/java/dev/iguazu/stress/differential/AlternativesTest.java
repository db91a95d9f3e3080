package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.xforms.RuleLog;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The rules that need keys or many duplicates, which random queries seldom have, give DuckDB's
 * rows. Erratic costs make each alternative win now and then.
 */
class AlternativesTest {
  private static final int SEEDS = 12;
  private static final List<String> SETUP =
      List.of(
          "CREATE TABLE dim (id integer PRIMARY KEY, code integer UNIQUE, name text)",
          "INSERT INTO dim VALUES (0, NULL, 'a'), (1, NULL, 'b'), (2, 1, 'a'), (7, 2, NULL)",
          "CREATE TABLE fact (k integer, v integer, price decimal(6, 2))",
          """
          INSERT INTO fact SELECT nullif(n % 5, 4), nullif(n % 3, 0), n
          FROM generate_series(1, 200) AS s(n)
          """,
          "CREATE VIEW twice AS SELECT k, v FROM fact UNION ALL SELECT v, v FROM fact");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          FullJoinToUnion | SELECT id, k FROM dim FULL JOIN fact ON k > id + 1 AND id > 0
          FullJoinToUnion | SELECT name FROM dim FULL JOIN fact ON k = id WHERE k IS NULL OR id IS NULL
          FullJoinToUnion | SELECT count(*) FROM dim FULL JOIN fact ON k = code
          RemoveRedundantJoin | SELECT v FROM fact LEFT JOIN dim ON k = code
          RemoveRedundantJoin | SELECT id FROM (SELECT id, code IN (SELECT k FROM fact) AS m FROM dim) d
          NullAwareAntiJoinToAntiJoin | SELECT id FROM dim WHERE id NOT IN (SELECT k FROM fact WHERE k > 0)
          ReduceGroupingKeys | SELECT id, name, count(*) FROM fact LEFT JOIN dim ON k = id GROUP BY id, name
          ReduceGroupingKeys | SELECT id, name, sum(v) FROM fact JOIN dim ON k = id GROUP BY id, name ORDER BY name
          SemiJoinToInnerJoin | SELECT id FROM dim WHERE code IN (SELECT k FROM fact)
          SemiJoinToInnerJoin | SELECT code FROM dim INTERSECT SELECT k FROM fact
          SemiJoinToInnerJoin | SELECT a.id, b.id FROM dim a LEFT JOIN dim b ON a.name = b.name WHERE EXISTS (SELECT 1 FROM fact WHERE k = a.id AND v = b.code)
          PushJoinBelowUnion | SELECT name, v FROM twice JOIN dim ON k = id AND v = code + 1
          SplitDistinctAggregate | SELECT k, count(DISTINCT v + 1), count(v), sum(price) FROM fact GROUP BY k
          SplitDistinctAggregate | SELECT sum(DISTINCT v), count(*), sum(k) FROM fact WHERE k + v > 9
          PushAggregateBelowUnion | SELECT k, v, count(*), sum(v), min(v) FROM twice GROUP BY k, v
          PushAggregateBelowUnion | SELECT count(*), sum(v) FROM twice WHERE k + v IN (10, 11)
          PushAggregateBelowJoin | SELECT name, count(*), sum(price), max(id) FROM fact JOIN dim ON k >= id GROUP BY name
          PushAggregateBelowJoin | SELECT name, count(v), sum(v) FROM twice LEFT JOIN dim ON k = code GROUP BY name
          PushAggregateBelowJoin | SELECT name, avg(v), avg(price) FILTER (WHERE v > 1), count(*) FILTER (WHERE v IS NULL) FROM fact JOIN dim ON k >= id GROUP BY name
          PushAggregateBelowJoin | SELECT a.v, sum(b.price), max(a.price) FROM fact a JOIN (SELECT * FROM fact WHERE price < 90) b ON a.k = b.k GROUP BY a.v
          PushAggregateBelowJoin | SELECT d.name, sum(a.price * b.price), avg(b.v), min(e.id) FROM dim d JOIN fact a ON a.k = d.id LEFT JOIN dim e ON e.code = a.v JOIN fact b ON b.k = a.k AND b.price < a.price GROUP BY d.name
          PushAggregateBelowUnion | SELECT k, avg(v), avg(v) FILTER (WHERE k > 1) FROM twice GROUP BY k
          SplitDistinctAggregate | SELECT avg(DISTINCT v), avg(price) FROM fact WHERE k + v > 9
          ReduceGroupingKeys | SELECT a.id, c.name, count(*) FROM fact JOIN dim a ON k = a.id LEFT JOIN dim b ON b.id = a.code LEFT JOIN dim c ON c.code = b.id GROUP BY a.id, c.name
          RemoveRedundantJoin | SELECT v FROM fact LEFT JOIN (SELECT a.id FROM dim a, dim b, dim c WHERE a.code = b.id AND b.id = c.code) d ON k = d.id
          NotDistinctToEquality | SELECT id, k FROM dim FULL JOIN fact ON k IS NOT DISTINCT FROM id
          NotDistinctToEquality | SELECT k FROM fact EXCEPT SELECT id FROM dim
          """)
  void agreeWithDuckDb(String rule, String sql) throws SQLException {
    try (DuckDb oracle = new DuckDb();
        Engine engine = new Engine(2, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      for (String statement : SETUP) {
        oracle.execute(statement);
        Rows.of(session, statement);
      }
      assertThat(firedRules(session, sql)).contains(rule);
      List<List<Object>> expected = oracle.query(sql);
      for (int seed = 0; seed < SEEDS; seed++) {
        SearchOptions options = SearchOptions.DEFAULT.withCostModel(new ErraticCosts(seed));
        Rows.assertSame("seed " + seed, Rows.of(session, sql, options), expected, false);
      }
    }
  }

  /** DuckDB's averages are doubles, so the last digits are held to those of a single stage. */
  @ParameterizedTest
  @ValueSource(
      strings = {"v", "-price", "price * price * price", "CAST(v AS bigint) * 4000000000000000000"})
  void averageInTwoStagesIsTheSameToTheLastDigit(String argument) {
    String sql =
        "SELECT k, count(DISTINCT v), avg(%s) FROM fact GROUP BY k ORDER BY k".formatted(argument);
    try (Engine engine = new Engine(2, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      SETUP.forEach(statement -> Rows.of(session, statement));
      SearchOptions oneStage =
          SearchOptions.DEFAULT.withDisabledRules(Set.of("SplitDistinctAggregate"));
      Response.Answer answer =
          (Response.Answer) session.run(SourceText.of("query", sql), SearchOptions.DEFAULT);
      assertThat(answer.plan().explain()).doesNotContain("avg(");
      assertThat(Rows.of(session, sql)).isEqualTo(Rows.of(session, sql, oneStage));
    }
  }

  private static List<String> firedRules(Session session, String sql) {
    SearchOptions counting =
        SearchOptions.DEFAULT.withInspection(new Inspection(true, Set.of(), false));
    Response.Answer answer = (Response.Answer) session.run(SourceText.of("query", sql), counting);
    return answer.plan().report().tallies().stream()
        .filter(tally -> tally.alternatives() > 0)
        .map(RuleLog.Tally::rule)
        .toList();
  }
}
