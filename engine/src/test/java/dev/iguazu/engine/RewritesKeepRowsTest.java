package dev.iguazu.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs queries with and without a rewrite, on rows with NULLs, repeats and missing partners. */
class RewritesKeepRowsTest {
  private static final String TABLES =
      """
      CREATE TABLE a (k int, v int);
      CREATE TABLE b (k int, w int);
      INSERT INTO a VALUES (1, 10), (2, 20), (2, 21), (3, NULL), (NULL, 50), (6, 60);
      INSERT INTO b VALUES (1, 1), (1, 2), (1, 3), (2, NULL), (NULL, 5), (6, 6), (7, 7)
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PushFilterBelowUnion | SELECT * FROM (SELECT k, k AS j FROM a UNION ALL SELECT k, w FROM b) u WHERE j < 3
          PushFilterBelowWindow | SELECT * FROM (SELECT k, SUM(v) OVER (PARTITION BY k) AS s FROM a) t WHERE k = 2 OR k IS NULL
          MergeWindows | SELECT n, SUM(k) OVER (ORDER BY v) FROM (SELECT k, v, RANK() OVER (ORDER BY v) AS n FROM a) t
          MergeProjects | SELECT x * 2, y FROM (SELECT k + 1 AS x, v AS y FROM a) t
          DisjunctionToInList | SELECT k = 1 OR k = 2 OR k IN (6, NULL) FROM a
          InferFromDisjunctions | SELECT * FROM a, b WHERE (a.v IS NULL AND b.w = 1) OR (a.v = 10 AND b.w > 5)
          InferIntoAttachments | SELECT * FROM a LEFT JOIN b ON a.k = b.k WHERE a.k > 1
          InferIntoAttachments | SELECT * FROM a WHERE k > 1 AND NOT EXISTS (SELECT 1 FROM b WHERE b.k = a.k)
          InferIntoAttachments | SELECT k IN (SELECT k FROM b) FROM a WHERE k > 1
          PushLimitIntoUnion | SELECT k, k FROM a UNION ALL SELECT k, w FROM b ORDER BY 1 DESC, 2 LIMIT 3 OFFSET 2
          PushLimitIntoLeftJoin | SELECT a.k FROM a LEFT JOIN b ON a.k = b.k ORDER BY a.k LIMIT 2 OFFSET 2
          MergeLimits | SELECT * FROM (SELECT w FROM b ORDER BY w LIMIT 4 OFFSET 1) t ORDER BY w LIMIT 3 OFFSET 2
          PropagateEmptiness | SELECT * FROM a LEFT JOIN (SELECT * FROM b LIMIT 0) e ON e.k = a.k LEFT JOIN b ON b.k = COALESCE(e.w, a.k) WHERE e.k IS NULL
          PropagateEmptiness | SELECT * FROM (SELECT * FROM b WHERE FALSE) e FULL JOIN a ON e.k = a.k WHERE COALESCE(e.w, v) > 10
          PropagateEmptiness | SELECT k IN (SELECT k FROM b WHERE FALSE), (SELECT w FROM b LIMIT 0) FROM a WHERE v NOT IN (SELECT w FROM b WHERE FALSE)
          PropagateEmptiness | SELECT e.w IN (SELECT k FROM b), (SELECT COUNT(*) FROM b WHERE FALSE AND b.k = a.k) FROM a LEFT JOIN b e ON FALSE
          PropagateEmptiness | SELECT COUNT(*) FROM a LEFT JOIN b e ON FALSE WHERE e.w NOT IN (SELECT k FROM b WHERE b.w = a.v)
          FoldConditionals | SELECT CASE WHEN TRUE THEN k ELSE 1.50 END, COALESCE(NULL, k, 3000000000) * 2000000000 FROM a
          FactorDisjunctions | SELECT k FROM a WHERE (k <> 2 AND 6 / (k - 2) > 0) OR (k > 3 AND 6 / (k - 2) > 0)
          FactorDisjunctions | SELECT (k <> 2 AND 6 / (k - 2) > 0 AND v / k > 1) OR (k > 3 AND 6 / (k - 2) > 0) FROM a
          PushFilterBelowAggregate | SELECT * FROM (SELECT k FROM a GROUP BY k HAVING COUNT(*) = 1) t WHERE CASE WHEN k <> 2 THEN 6 / (k - 2) END > 0
          SplitDistinctAggregate | SELECT COUNT(DISTINCT s), SUM(CAST(s * 99999999999999999999999999999999 AS decimal(32, 0))) FROM (VALUES (1), (-1)) t(s), generate_series(1, 1100000)
          """)
  void givesTheSameRowsWithout(String rule, String query) {
    assertThat(rows(query, Set.of()))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(rows(query, Set.of(rule)));
  }

  @Test
  void layersThatReadAColumnTwiceDoNotMultiply() {
    String query = "SELECT CAST(k AS bigint) AS x FROM a";
    for (int layer = 0; layer < 40; layer++) {
      query = "SELECT x + x AS x FROM (" + query + ") t";
    }
    assertThat(rows("SELECT x FROM (" + query + ") t WHERE x = " + (1L << 40), Set.of()))
        .containsExactly("[" + (1L << 40) + "]");
  }

  private static List<String> rows(String query, Set<String> disabled) {
    try (Engine engine = new Engine(1, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      for (SourceText statement : Script.split(SourceText.of("tables", TABLES))) {
        session.run(statement, SearchOptions.DEFAULT);
      }
      SearchOptions options = SearchOptions.DEFAULT.withDisabledRules(disabled);
      QueryResult result =
          ((Response.Answer) session.run(SourceText.of("query", query), options)).result();
      return IntStream.range(0, result.rows().rowCount())
          .mapToObj(row -> result.row(row).toString())
          .toList();
    }
  }
}
