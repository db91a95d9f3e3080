package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A full join of two tables of a million rows, by each method and under filters. */
class FullJoinTest {
  private static final String COUNT = "SELECT count(*) FROM t1 FULL JOIN t2 ON a = c";
  private static final Engine ENGINE = new Engine(2, Driver.INLINE, null);
  private static final Session SESSION = ENGINE.newSession(Catalog.EMPTY);

  @BeforeAll
  static void fill() {
    run(
        "CREATE TABLE t1 AS SELECT i AS a, i % 1000 + 2 AS b FROM generate_series(1, 1000000) i",
        Set.of());
    run(
        "CREATE TABLE t2 AS SELECT i % 10000 AS c, i % 2000 + 1 AS d FROM generate_series(1, 1000000) i",
        Set.of());
  }

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  @ParameterizedTest
  @CsvSource({
    "FullJoinToUnion, HashFullJoin",
    "ImplementHashFullJoin FullJoinToUnion, MergeFullJoin",
    "ImplementHashFullJoin ImplementMergeFullJoin, Append"
  })
  void everyMethodGivesTheSameCount(String disabled, String operator) {
    Response.Answer answer = (Response.Answer) run(COUNT, Set.of(disabled.split(" ", -1)));

    assertThat(answer.plan().explain()).contains(operator);
    assertThat(answer.result().row(0)).containsExactly(1_990_001L);
  }

  @ParameterizedTest
  @CsvSource({"a > 2, Hash(Left|Right)Join, 1989701", "a > 2 AND d > 0, HashJoin, 999700"})
  void aFilterNarrowsIt(String condition, String operator, long count) {
    Response.Answer answer = (Response.Answer) run(COUNT + " WHERE " + condition, Set.of());

    assertThat(answer.plan().explain()).containsPattern(operator).doesNotContain("Full");
    assertThat(answer.result().row(0)).containsExactly(count);
  }

  private static Response run(String sql, Set<String> disabled) {
    return SESSION.run(
        SourceText.of("query", sql), SearchOptions.DEFAULT.withDisabledRules(disabled));
  }
}
