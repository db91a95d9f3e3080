package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.bound;
import static dev.iguazu.sql.Fixtures.define;
import static dev.iguazu.sql.Fixtures.query;
import static dev.iguazu.sql.Fixtures.scalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.InList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizeTest {
  private static String repeat(int count, String separator, IntFunction<String> item) {
    return IntStream.range(0, count).mapToObj(item).collect(Collectors.joining(separator));
  }

  @Test
  void thousandsOfTables() {
    Schema schema = define(repeat(5000, ";", n -> "CREATE TABLE t" + n + " (c" + n + " int)"));
    String joins = repeat(4999, " ", n -> "JOIN t" + (n + 1) + " ON c" + n + " = c" + (n + 1));
    Relation relation =
        ((Project) query(SourceText.of("q", "SELECT * FROM t0 " + joins), schema).root()).input();
    int count = 0;
    while (relation instanceof Join join) {
      relation = join.left();
      count++;
    }
    assertThat(count).isEqualTo(4999);
  }

  @Test
  void longListsStayFlat() {
    assertThat(((InList) scalar("d IN (" + repeat(100_000, ",", Integer::toString) + ")")).values())
        .hasSize(100_000);
    assertThat(scalar(repeat(50_000, " OR ", n -> "i = " + n)).operands()).hasSize(50_000);
    assertThat(
            query("SELECT " + repeat(2000, ",", n -> "sum(i + " + n + ")") + " FROM t").outputs())
        .hasSize(2000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          ( => ) => i
          `` => `+ d` => d
          `NOT ` => `` => p
          `- ` => `` => i
          `` => ::text::int => i
          `CASE WHEN p THEN ` => ` END` => i
          `p IN (` => ) => p
          """)
  void nestingIsLimited(String before, String after, String core) {
    assertThat(bound(before.repeat(240) + core + after.repeat(240))).contains(core);
    assertThatThrownBy(() -> scalar(before.repeat(50_000) + core + after.repeat(50_000)))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining("nested more than 500 levels deep");
  }

  @Test
  void smallStackGivesAClearError() {
    FutureTask<?> binding = new FutureTask<>(() -> scalar("abs(".repeat(50_000)));
    Thread.ofPlatform().stackSize(1).start(binding);

    assertThatThrownBy(binding::get).cause().isInstanceOf(SourceException.class);
  }

  @Test
  void theDeepestExpressionBinds() {
    assertThat(bound("i + ".repeat(499) + "i")).hasSize(4 * 499 + 1);
    assertThat(bound("CASE WHEN p THEN ".repeat(498) + "i" + " END".repeat(498))).endsWith("END");
  }

  @Test
  void nestedJoinsAreLimited() {
    for (String from : List.of("(".repeat(50_000) + "t", "t JOIN ".repeat(50_000))) {
      assertThatThrownBy(() -> query("SELECT 1 FROM " + from))
          .hasMessageContaining("nested more than");
    }
    assertThatThrownBy(() -> query("SELECT 1 FROM " + repeat(10_001, ",", n -> "t a" + n)))
        .hasMessageContaining("more than 10000 tables");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {" EXCEPT SELECT 1", " INTERSECT SELECT 1", " UNION SELECT 1 UNION ALL SELECT 1"})
  void chainsOfSetOperationsAreLimited(String link) {
    assertThat(query("SELECT 1" + link.repeat(1000)).outputs()).hasSize(1);
    assertThatThrownBy(() -> query("SELECT 1" + link.repeat(2000)))
        .hasMessageContaining("more than 1000 set operations");
  }

  @Test
  void aRunOfUnionsIsOneOperator() {
    assertThat(query("SELECT 1" + " UNION ALL SELECT 1".repeat(20_000)).root().inputs())
        .hasSize(20_001);
  }

  @Test
  void onlyCommonTablesThatReadEachOtherAreLimited() {
    String with = "WITH c0 AS (SELECT 1), %s TABLE c0";
    assertThat(
            query(with.formatted(repeat(2000, ",", n -> "c" + (n + 1) + " AS (TABLE c0)")))
                .outputs())
        .hasSize(1);
    assertThatThrownBy(() ->
            query(with.formatted(repeat(2000, ",", n -> "c" + (n + 1) + " AS (TABLE c" + n + ")"))))
        .hasMessageContaining("common tables each read the one before");
  }

  @Test
  void repeatedOperandsCannotExplode() {
    assertThatThrownBy(() -> scalar("(".repeat(60) + "p" + " BETWEEN p AND q)".repeat(60)))
        .hasMessageContaining("more than 2000000 terms");
  }
}
