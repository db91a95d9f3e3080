package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.hint.Hint;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HintsTest {
  private static final Planner PLANNER =
      Planner.builder()
          .driver(Driver.INLINE)
          .catalog(
              Catalog.fromDdl(
                  "CREATE TABLE t (k int NOT NULL, j int NOT NULL); CREATE TABLE big (k int NOT NULL, j int NOT NULL)",
                  "{\"tables\": {\"t\": {\"rows\": 200}, \"big\": {\"rows\": 100000}}}"))
          .build();
  private static final String CHAIN =
      "SELECT 1 FROM big a, t b, t c, t d WHERE a.k = b.k AND b.j = c.j AND c.k = d.k";

  @AfterAll
  static void close() {
    PLANNER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "Leading((((b a) c) d)) => Hash(Hash(Hash(b a) c) d)",
        "Leading(((d c) (a b))) => Hash(Hash(d c) Hash(a b))",
        "Leading(((a d) (b c))) => Hash(NestedLoop(a d) Hash(b c))",
        "leading(A \"b\" c d) => Hash(Hash(Hash(a b) c) d)",
        "Leading((((b a) c) d)) MergeJoin(a b) NestLoop(a b c) NoHashJoin(a b c d) NoNestLoop(a b c d) => Merge(NestedLoop(Merge(b a) c) d)",
        "Leading((b a)) => Hash(b a)",
        "NestLoop(a b c d) => NestedLoop("
      })
  void theSearchFollows(String hints, String shape) {
    Plan plan = PLANNER.plan("/*+ " + hints + " */ " + CHAIN);
    assertThat(shapeOf(plan.root())).contains(shape);
    assertThat(plan.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"a b #50, 50", "a b *3, 300000", "a b +7, 100007", "b a -1e9, 1", "a *0.5, 50000"})
  void rowsChangeTheLargerJoinsToo(String arguments, double rows) {
    assertThat(PLANNER.plan(CHAIN).root().rows()).isEqualTo(100_000);
    Plan plan = PLANNER.plan(CHAIN.replace("SELECT", "SELECT /*+ Rows(" + arguments + ") */"));
    assertThat(plan.root().rows()).isCloseTo(rows, withinPercentage(1e-6));
    assertThat(plan.warnings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      value = {
        "Leading(a x) => no table called x",
        "Leading(a a) => twice",
        "Leading(a) => two aliases",
        "Leading((a b) c) => parentheses of its own",
        "Leading((a b c)) => two members",
        "Leading(a b => in parentheses",
        "SeqScan(a) => Iguazu knows",
        "Rows(a b 10) => with a number",
        "HashJoin(a d) => no join of just those",
        "Leading(a d) HashJoin(a d) => no enabled method",
        "Leading(a b) Leading(b c) => do not let b be joined to c"
      })
  void whatCannotBeFollowedIsReported(String hints, String reason) {
    assertThat(PLANNER.plan("/*+ " + hints + " */ " + CHAIN).warnings())
        .singleElement()
        .asString()
        .contains(reason);
  }

  @Test
  void anOrderThatWouldChangeTheRowsIsNotTaken() {
    assertThat(
            PLANNER
                .plan(
                    "/*+ Leading(b c) */ SELECT b.j FROM t a LEFT JOIN t b ON a.k = b.k JOIN t c ON c.j = coalesce(b.j, a.j)")
                .warnings())
        .hasSize(1);
  }

  @Test
  void anOuterJoinCanBeTurnedRound() {
    Plan plan =
        PLANNER.plan("/*+ Leading((b a)) */ SELECT b.j FROM big a LEFT JOIN t b ON a.k = b.k");
    assertThat(shapeOf(plan.root())).isEqualTo("Hash(b a)");
  }

  @Test
  void aLargeJoinIsOrderedRoundItsHints() {
    String joins =
        IntStream.range(1, 200)
            .mapToObj(i -> " JOIN t t%d ON t%d.k = t%d.j".formatted(i, i, i - 1))
            .collect(Collectors.joining());
    Plan plan =
        PLANNER.plan(
            "/*+ Leading((t71 (t70 t69))) MergeJoin(t69 t70) */ SELECT 1 FROM t t0" + joins);
    assertThat(shapeOf(plan.root())).contains("Hash(t71 Merge(t70 t69))");
  }

  @Test
  void eachStatementOfAScriptKeepsItsOwnAndTextIsNoHint() {
    String script =
        "/*+ One() */ SELECT 1; -- x\n/*+ Two() */\nSELECT '/*+ No() */'; SELECT 1 /*+ Three() */; SELECT 1";
    assertThat(
            Script.split(SourceText.of("s", script)).stream()
                .map(each ->
                    Lists.map(
                        ((Statement.Select) Sql.bind(each, Schema.EMPTY)).query().hints(),
                        Hint::text)))
        .containsExactly(List.of("One()"), List.of("Two()"), List.of("Three()"), List.of());
  }

  private static String shapeOf(PlanNode node) {
    return switch (node.operator()) {
      case PhysicalOperator.TableScan scan -> scan.alias();
      case PhysicalOperator.JoinOperator join ->
          "%s(%s %s)"
              .formatted(
                  join.getClass().getSimpleName().replace("Join", ""),
                  shapeOf(node.input()),
                  shapeOf(node.right()));
      default -> shapeOf(node.input());
    };
  }

  @Test
  void aHintOverridesAGivenCount() {
    SearchOptions given =
        SearchOptions.DEFAULT.withCardinalities(new Cardinalities(Map.of(Set.of("a", "b"), 9.0)));
    SourceText sql =
        SourceText.of("query", "/*+ Rows(a b *2) */ SELECT 1 FROM t a JOIN t b USING (k)");
    assertThat(
            PLANNER
                .plan(Request.of(sql).withCatalog(PLANNER.catalog()).withOptions(given))
                .root()
                .rows())
        .isEqualTo(18);
  }
}
