package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.*;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.Slice;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PhysicalOperator.TopN;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.scheduler.SearchCounts;
import dev.iguazu.scheduler.SearchReport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RenderingTest {
  private static final Table TABLE =
      new Table("t", List.of(new ColumnDefinition("x", DataType.TEXT, true)), List.of(), List.of());
  private static final Column A = new Column(0, "t", "x", DataType.TEXT);
  private static final Column B = new Column(1, "B", "x", DataType.TEXT);

  private static PlanNode node(PhysicalOperator operator, double rows, PlanNode... inputs) {
    return new PlanNode(operator, List.of(inputs), ColumnSet.of(List.of(A)), rows, 2 * rows);
  }

  private static PlanNode scan(String alias, Scalar... conditions) {
    return node(
        new TableScan(ScannedColumns.of(TABLE, Map.of()), alias, List.of(conditions)), 1500);
  }

  private static Plan plan(PlanNode root) {
    return new Plan(
        root,
        List.of(),
        Ordering.ANY,
        Target.LOCAL,
        List.of(),
        true,
        false,
        List.of(),
        new SearchCounts(3, 3, 1, 2, List.of(4L, 5L), 0),
        SearchReport.NONE,
        Plan.Origin.SEARCH,
        Duration.ofNanos(250_000));
  }

  private static Scalar equalTo(String text) {
    return Comparison.equal(A, new Literal(text, DataType.TEXT));
  }

  @Test
  void textIsATreeBesideAlignedNumbers() {
    PlanNode left =
        node(
            new Slice(5, Limit.ALL),
            1495,
            scan("t", new Or(List.of(equalTo("a"), equalTo("b"))), equalTo("c")));
    PlanNode join =
        node(
            new HashJoin(JoinType.INNER, List.of(Comparison.equal(A, B)), List.of()),
            3e15,
            left,
            scan("B"));
    PlanNode top =
        node(new TopN(new Ordering(List.of(new SortKey(A, true, true))), 0, 10), 10, join);
    assertThat(plan(top).explain())
        .isEqualTo(
            """
                rows      cost  operator
                  10        20  TopN by t.x DESC limit 10
            3.00e+15  6.00e+15  └─ HashJoin on t.x = "B".x
               1,495     2,990     ├─ Slice offset 5
               1,500     3,000     │  └─ TableScan t where (t.x = 'a' OR t.x = 'b') AND t.x = 'c'
               1,500     3,000     └─ TableScan t "B"\
            """);
  }

  @Test
  void textIsAbbreviatedAndHasNoControlCharacters() {
    Plan plan = plan(scan("t", equalTo("\n\033[2J" + "y".repeat(500)), equalTo("z")));
    assertThat(plan.explain())
        .hasLineCount(2)
        .hasSizeLessThan(200)
        .contains("'\\n\\u001b[2Jyy")
        .endsWith("y… (+1 more)");
    assertThat(PlanJson.of("q", plan)).hasLineCount(1).contains("y".repeat(500));
  }

  @Test
  void jsonHasTheSearchAndEachNode() {
    PlanNode root = node(new Slice(1, 2), Double.POSITIVE_INFINITY, scan("u", equalTo("\"")));
    assertThat(PlanJson.of("1a", plan(root)))
        .isEqualTo(
            """
            {"query":"1a","cost":1.7976931348623157E308,"exact":true,"timedOut":false,\
            "planningMs":0.25,\
            "search":{"groups":3,"joinPairs":1,"inlineJobs":2,"jobsByActor":[4,5]},\
            "plan":{"op":"Slice","rows":1.7976931348623157E308,"cost":1.7976931348623157E308,\
            "relations":["u"],"limit":2,"offset":1,"columns":["t.x"],"rules":[],"inputs":[\
            {"op":"TableScan","rows":1500.0,"cost":3000.0,"relations":["u"],"table":"t",\
            "predicates":["t.x = '\\"'"],"columns":["t.x"],"rules":[],"inputs":[]}]}}\
            """);
  }

  @Test
  void deepPlansRender() {
    PlanNode root = scan("t");
    for (int i = 0; i < 10_000; i++) {
      root = node(new Slice(0, 1), 1, root);
    }
    assertThat(plan(root).explain()).hasLineCount(10_002).endsWith("[depth 10000] TableScan t");
    assertThat(PlanJson.of("q", plan(root))).endsWith("]}".repeat(10_001) + "}");
  }
}
