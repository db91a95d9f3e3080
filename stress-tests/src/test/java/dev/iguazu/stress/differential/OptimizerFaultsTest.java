package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kinds of fault that other optimizers have shipped, each by many routes through the rules. */
class OptimizerFaultsTest {
  private static final Path CASES = Path.of("src/test/resources/optimizer-faults");
  private static final String EXPECT = "-- expect: ";
  private static final Engine ENGINE = new Engine(2, Driver.INLINE, null);

  @AfterAll
  static void close() {
    ENGINE.close();
  }

  @TestFactory
  Stream<DynamicTest> eachCaseGivesItsRowsByEveryRoute() throws IOException {
    try (Stream<Path> files = Files.list(CASES)) {
      return files.filter(file -> file.toString().endsWith(".sql")).sorted().toList().stream()
          .map(file ->
              DynamicTest.dynamicTest(
                  file.getFileName().toString(), () -> checkRoutes(Files.readString(file))));
    }
  }

  private static void checkRoutes(String script) {
    List<String> expected =
        script
            .lines()
            .filter(l -> l.startsWith(EXPECT))
            .map(l -> l.substring(EXPECT.length()))
            .toList();
    for (JoinOrder order : JoinOrder.values()) {
      assertThat(run(script, SearchOptions.DEFAULT.withJoinOrder(order)))
          .as("%s", order)
          .isEqualTo(expected);
    }
    for (int seed = 0; seed < 20; seed++) {
      assertThat(run(script, SearchOptions.DEFAULT.withCostModel(new ErraticCosts(seed))))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
    List<Set<String>> disabled = new ArrayList<>();
    RuleCatalogue.STANDARD.rules().forEach(rule -> disabled.add(Set.of(rule.name())));
    disabled.add(Set.of("ImplementHashJoin", "ImplementMergeJoin"));
    disabled.add(Set.of("ImplementHashJoin", "ImplementNestedLoopJoin"));
    for (Set<String> rules : disabled) {
      try {
        assertThat(run(script, SearchOptions.DEFAULT.withDisabledRules(rules)))
            .as("without %s", rules)
            .isEqualTo(expected);
      } catch (PlanningException e) {
        assertThat(e).hasMessageStartingWith("no enabled rule can implement");
      }
    }
  }

  @Test
  void twoHundredStackedCommonTables() {
    String legs =
        repeat(
            2,
            201,
            ", ",
            i ->
                "leg%d AS (SELECT p.origin, h.dst AS pos FROM leg%d p LEFT JOIN hop h ON h.src = p.pos)"
                    .formatted(i, i - 1));
    assertThat(
            run(
                "CREATE TABLE hop (src int, dst int); INSERT INTO hop VALUES (1, 2), (2, 1);"
                    + " WITH leg1 AS (SELECT src AS origin, dst AS pos FROM hop), "
                    + legs
                    + " SELECT origin, pos FROM leg201 ORDER BY origin",
                SearchOptions.DEFAULT))
        .containsExactly("1, 2", "2, 1");
  }

  @Test
  void aHundredThousandValuesAsAListAndAsOrs() {
    String count =
        "CREATE TABLE parcel (code int); INSERT INTO parcel VALUES (3), (4), (12), (NULL); SELECT count(*) FROM parcel WHERE ";
    assertThat(
            run(
                count + "code IN (" + repeat(1, 100_000, ", ", i -> "" + 3 * i) + ")",
                SearchOptions.DEFAULT))
        .containsExactly("2");
    assertThat(
            run(count + repeat(1, 100_000, " OR ", i -> "code = " + 3 * i), SearchOptions.DEFAULT))
        .containsExactly("2");
  }

  @Test
  void aStarOfAHundredShuffledAliases() {
    List<String> from =
        new ArrayList<>(
            List.of(("survey s," + repeat(1, 100, ",", i -> "choice c" + i)).split(",", -1)));
    Collections.shuffle(from, new Random(1));
    String script =
        "CREATE TABLE survey (%s); INSERT INTO survey VALUES (%s), (%s);"
                .formatted(
                    repeat(1, 100, ", ", i -> "q" + i + " int"),
                    repeat(1, 100, ", ", _ -> "1"),
                    repeat(1, 100, ", ", _ -> "2"))
            + "CREATE TABLE choice (id int PRIMARY KEY, points int); INSERT INTO choice VALUES (1, 10), (2, 20);"
            + "SELECT count(*) FROM "
            + String.join(", ", from)
            + " WHERE "
            + repeat(1, 100, " AND ", i -> "c%d.id = s.q%d AND c%d.points > 0".formatted(i, i, i));
    assertThat(run(script, SearchOptions.DEFAULT)).containsExactly("2");
  }

  @Test
  void twelveLevelsOfInOverTwelveUnions() {
    String query =
        repeat(
            1,
            12,
            " UNION ",
            _ -> "SELECT x.id FROM gene x JOIN gene y ON y.family = x.id GROUP BY x.id");
    for (int level = 0; level < 12; level++) {
      query = "SELECT b.family FROM gene b WHERE b.id IN (" + query + ")";
    }
    assertThat(
            run(
                "CREATE TABLE gene (id int, family int); INSERT INTO gene VALUES (1, 1), (2, 1), (3, 9);"
                    + " SELECT g.id, g.id IN (SELECT a.id FROM gene a WHERE a.family IN ("
                    + query
                    + ")) FROM gene g ORDER BY g.id",
                SearchOptions.DEFAULT))
        .containsExactly("1, TRUE", "2, TRUE", "3, FALSE");
  }

  private static String repeat(int first, int last, String separator, IntFunction<String> part) {
    return IntStream.rangeClosed(first, last).mapToObj(part).collect(Collectors.joining(separator));
  }

  /** Runs a script, and returns the rows of its last statement as the cases spell them. */
  private static List<String> run(String script, SearchOptions options) {
    Session session = ENGINE.newSession(Catalog.EMPTY);
    List<SourceText> statements = Script.split(SourceText.of("case", script));
    statements
        .subList(0, statements.size() - 1)
        .forEach(each -> session.run(each, SearchOptions.DEFAULT));
    return Rows.of(session, statements.getLast().text(), options).stream()
        .map(row ->
            row.stream()
                .map(value -> String.valueOf(value).toUpperCase(Locale.ROOT))
                .collect(Collectors.joining(", ")))
        .toList();
  }

  @Test
  void aFilterOnACommonTableReadsTheColumnAndNotItsNamesake() {
    String script =
        "CREATE TABLE t (a int, b int); INSERT INTO t VALUES (1, 2), (2, 1);"
            + " WITH swapped AS (SELECT a AS b, b AS a FROM t) SELECT a FROM swapped WHERE b = 1";
    assertThat(run(script, SearchOptions.DEFAULT)).containsExactly("2");
  }

  @Test
  void aLaterItemOfWithRecursiveIsNotTakenForATable() {
    String script =
        "CREATE TABLE b (n int); WITH RECURSIVE a AS (SELECT n FROM b), b AS (SELECT 1 AS n) SELECT n FROM a";
    assertThatThrownBy(() -> run(script, SearchOptions.DEFAULT))
        .hasMessageContaining("before its definition");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      value = {
        "SELECT (SELECT count(*) FROM p WHERE date '2020-01-31' + x > date '2020-02-28' + k) FROM (VALUES (interval '1 month'), (interval '30 days')) z (x) ORDER BY 1 => 0 1",
        "SELECT (SELECT max(x::text || k) FROM p WHERE k > x) FROM (VALUES (0::float8), ('-0'::float8)) z (x) ORDER BY 1 => -03 03",
        "SELECT CASE WHEN k > 5 THEN (WITH c AS MATERIALIZED (SELECT 6 / (k - 1) AS z FROM p) SELECT max(z) FROM c) END FROM p => NULL NULL NULL"
      })
  void unnestingKeepsOuterValuesApartAndGuardsInPlace(String query, String rows) {
    String script = "CREATE TABLE p (k int); INSERT INTO p VALUES (1), (2), (3); " + query;
    assertThat(String.join(" ", run(script, SearchOptions.DEFAULT))).isEqualTo(rows);
  }
}
