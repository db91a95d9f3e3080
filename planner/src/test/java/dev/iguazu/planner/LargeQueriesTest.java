package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each of these would overflow the stack, or take minutes, if a step of planning scaled badly. */
class LargeQueriesTest {
  private static final Catalog CATALOG =
      Catalog.fromDdl(
          repeat(
                  0,
                  5000,
                  "DROP TABLE IF EXISTS t#; CREATE TABLE t# (id int PRIMARY KEY, a int, b int)",
                  ";")
              + "; CREATE TABLE wide ("
              + repeat(0, 2000, "c# int", ",")
              + ")",
          "{\"version\": 1, \"tables\": {" + repeat(0, 5000, "\"t#\": {\"rows\": 1#}", ",") + "}}");

  /** Repeats a text with # as its number and @ as the number before. */
  private static String repeat(int from, int to, String text, String separator) {
    return IntStream.range(from, to)
        .mapToObj(n -> text.replace("#", "" + n).replace("@", "" + (n - 1)))
        .collect(Collectors.joining(separator));
  }

  /** Plans and prints on half the usual stack. */
  private static Plan plan(String sql) throws Exception {
    FutureTask<Plan> planning =
        new FutureTask<>(() -> {
          try (Planner planner = Planner.builder().catalog(CATALOG).threads(1).build()) {
            Plan plan = planner.plan(sql);
            assertThat(plan.explain()).contains("TableScan");
            return plan;
          }
        });
    Thread.ofPlatform().stackSize(512 << 10).start(planning);
    return planning.get();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          5000 | SELECT t0.b FROM t0 %s ORDER BY 1                  | JOIN t# ON t@.a = t#.id
          1000 | SELECT a, count(*) FROM t0 %s GROUP BY a           | JOIN t# USING (a)
          1000 | SELECT * FROM t0 %s WHERE t500.b = 1               | LEFT JOIN t# ON t@.a = t#.id
          1000 | SELECT a FROM t0 WHERE b > 0 %s                    | AND EXISTS (SELECT 1 FROM t# WHERE a = t0.b)
          1000 | SELECT a %s FROM t0                                | , (SELECT b FROM t# WHERE id = t0.b)
          300  | SELECT a FROM t0 WHERE b > 0 %s                    | AND a > (SELECT count(*) FROM t# WHERE a = t0.b)
          1000 | SELECT a FROM t0 %s                                | UNION SELECT a FROM t#
          1000 | SELECT a FROM t0 %s                                | INTERSECT SELECT a FROM t#
          200  | WITH c0 AS (TABLE t0) %s TABLE c199                | , c# AS (SELECT * FROM t# WHERE a IN (SELECT b FROM c@))
          """)
  void everyTableIsScannedOnce(int tables, String query, String link) throws Exception {
    Plan plan = plan(query.formatted(repeat(1, tables, link, " ")));

    assertThat(Set.copyOf(plan.root().relations())).hasSize(tables);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          100000 | 1    | SELECT a FROM t0 WHERE a IN (0 %s)        | , #
          2000   | 2000 | SELECT DISTINCT c0 %s FROM wide           | , c# + 1
          300    | 300  | SELECT c0 %s FROM wide                    | , rank() OVER (ORDER BY c#)
          500    | 1    | SELECT a %s FROM t0                       | + b
          200    | 2    | WITH c0 AS (SELECT a, b FROM t0) %s TABLE c199 | , c# AS (SELECT x.a, y.b FROM c@ x JOIN c@ y ON x.b = y.a)
          """)
  void longListsArePlanned(int items, int outputs, String query, String item) throws Exception {
    assertThat(plan(query.formatted(repeat(1, items, item, " "))).outputs()).hasSize(outputs);
  }

  @Test
  void unreadLeftJoinsAllGo() throws Exception {
    Plan plan = plan("SELECT t0.a FROM t0 " + repeat(1, 2000, "LEFT JOIN t# ON t@.a = t#.id", " "));

    assertThat(plan.root().relations()).containsExactly("t0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2002  | 2000 subqueries          | SELECT 1 %s                  | , (SELECT #)
          2002  | 2000 different windows   | SELECT 1 %s FROM t0          | , rank() OVER (ORDER BY a + #)
          1002  | 1000 RIGHT or FULL joins | SELECT 1 FROM t0 %s          | FULL JOIN t# ON true
          10001 | 10000 tables             | SELECT 1 FROM t0 %s          | , (SELECT 1) s#
          40    | 1000000 columns in all   | WITH c0 AS (TABLE t0) %s TABLE c0 | , c# AS (SELECT * FROM c@ x, c@ y)
          502   | 500 values               | SELECT (1 %1$s) < (1 %1$s)   | , #
          """)
  void pastALimitComesARefusal(int items, String limit, String query, String item) {
    assertThatThrownBy(() -> plan(query.formatted(repeat(1, items, item, " "))))
        .cause()
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("more than " + limit);
  }
}
