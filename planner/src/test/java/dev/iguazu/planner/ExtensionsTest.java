package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.costing.model.RowEstimator;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Algebra built in code, and users' functions, estimators and operators. */
class ExtensionsTest {
  private static final Planner PLANNER = Shop.planner().build();
  private final QueryBuilder build = new QueryBuilder(Shop.CATALOG);
  private final Scan customers = build.scan("customer", "c");
  private final Scan purchases = build.scan("purchase", "p");
  private final Column id = build.column("c", "id");
  private final Column total = build.column("p", "total");
  private final Scalar isOwner =
      build.compare(id, Comparison.Operator.EQUAL, build.column("p", "customer_id"));

  @AfterAll
  static void close() {
    PLANNER.close();
  }

  /** Adds a column to the rows of any number of inputs. */
  private record Scoring(double price) implements CustomRelation.Kind, CustomOperator.Algorithm {
    @Override
    public String name() {
      return "Scoring";
    }

    @Override
    public double rows(List<Double> inputRows) {
      return 42;
    }

    @Override
    public double cost(double inputRows, double rows) {
      return price;
    }
  }

  private record ImplementScoring() implements Implementation<CustomRelation> {
    @Override
    public String description() {
      return "Scores";
    }

    @Override
    public Pattern<CustomRelation> pattern() {
      return Pattern.of(CustomRelation.class);
    }

    @Override
    public PhysicalExpression transform(CustomRelation scoring) {
      return PhysicalExpression.unordered(
          new CustomOperator((Scoring) scoring.kind(), scoring.arguments(), scoring.added()),
          scoring);
    }
  }

  private static final SearchOptions SCORING =
      SearchOptions.DEFAULT.withAddedRules(List.of(new ImplementScoring()));

  @Test
  void algebraGetsThePlanOfItsSql() {
    AggregateCall sum =
        build.aggregate(
            "sum", AggregateCall.Kind.SUM, build.calculate(total, Arithmetic.Operator.MULTIPLY, 2));
    Scalar isLong =
        build.compare(
            build.call("LENGTH", build.column("c", "name")), Comparison.Operator.GREATER, 3);
    Relation groups =
        new Aggregate(
            new Join(customers, purchases, List.of(isOwner, isLong)), List.of(id), List.of(sum));
    assertThat(
            PLANNER
                .plan(build.select(groups, List.of(id, sum.column()), SortKey.ascending(id)))
                .explain())
        .isEqualTo(
            PLANNER
                .plan(
                    "SELECT id, sum(total * 2) FROM customer c JOIN purchase p ON id = customer_id AND length(name) > 3 GROUP BY id ORDER BY id")
                .explain());
  }

  @Test
  void mistakesInAlgebraAreNamed() {
    Map.<Relation, String>of(
            new Filter(customers, List.of(isOwner)),
            "Filter reads p.customer_id, which no input has",
            new Filter(customers, List.of(id)),
            "Filter has a condition of type integer",
            new Join(customers, customers, List.of()),
            "on both sides",
            new Join(customers, purchases, List.of(Comparison.equal(id, total))),
            "compares integer with decimal(9,2)",
            purchases,
            "does not give the query its column c.id")
        .forEach((rows, message) ->
            assertThatThrownBy(() -> build.select(rows, List.of(id)))
                .isInstanceOf(IguazuException.class)
                .hasMessageContaining(message));
    assertThatThrownBy(() -> build.scan("note", "c")).hasMessage("the alias \"c\" is used twice");
    assertThatThrownBy(() -> build.compare(id, Comparison.Operator.LESS, true))
        .hasMessage("cannot compare integer with boolean");
  }

  @Test
  void nothingMovesAcrossAnOperatorOfAUser() {
    Column score = build.newColumn("score", DataType.DOUBLE);
    Scalar folded = build.calculate(1, Arithmetic.Operator.ADD, 2);
    Relation scored =
        new CustomRelation(
            new Scoring(5), List.of(customers, purchases), List.of(total, folded), List.of(score));
    Relation few = new Filter(scored, List.of(build.compare(id, Comparison.Operator.LESS, 9)));
    Plan plan = PLANNER.plan(build.select(few, List.of(score)).withOptions(SCORING));
    assertThat(plan.explain())
        .containsSubsequence(
            "Select where c.id < 9", "Scoring of p.total, 3 giving score", "customer c\n");
    PlanNode scoring =
        plan.root().nodes().stream()
            .filter(node -> node.operator() instanceof CustomOperator)
            .findAny()
            .orElseThrow();
    assertThat(scoring.rows()).isEqualTo(42);
    assertThat(scoring.ownCost()).isEqualTo(5);
    assertThat(scoring.input().columns()).containsExactly(id);
  }

  @Test
  void anOperatorOfAUserJoinsLikeAnyOther() {
    Relation scored = new CustomRelation(new Scoring(5), List.of(purchases), List.of(), List.of());
    Scalar hasAny =
        new Subquery(Subquery.Kind.ANY, new Filter(scored, List.of(isOwner)), Literal.TRUE);
    for (Relation rows :
        List.of(
            new Join(customers, scored, List.of(isOwner)),
            new Filter(customers, List.of(hasAny)))) {
      assertThat(PLANNER.plan(build.select(rows, List.of(id)).withOptions(SCORING)).explain())
          .contains("Join", "Scoring", "purchase p")
          .doesNotContain("reduced on p.");
    }
  }

  @Test
  void anOperatorThatLacksARuleOrAPriceIsNamed() {
    Request request =
        build.select(
            new CustomRelation(new Scoring(Double.NaN), List.of(customers), List.of(), List.of()),
            List.of(id));
    assertThatThrownBy(() -> PLANNER.plan(request))
        .hasMessage("no enabled rule can implement Scoring");
    assertThatThrownBy(() -> PLANNER.plan(request.withOptions(SCORING)))
        .hasMessageStartingWith("operator Scoring failed: cost gave NaN");
  }

  @Test
  void aFunctionIsResolvedConvertedAndFoldedIfItCanBe() {
    Catalog catalog =
        Shop.CATALOG
            .withFunction(UserFunction.of("Half", DataType.DOUBLE, DataType.DOUBLE))
            .withFunction(
                UserFunction.of("half", DataType.BIGINT, DataType.BIGINT)
                    .computedBy(n -> 100 / (Long) n.getFirst(), "1"))
            .withFunction(UserFunction.of("wrong", DataType.TEXT).computedBy(none -> 1, "1"));
    Request request =
        Request.of(
            "SELECT half(total) AS a, half(2::bigint) AS b, half(0::bigint) AS c FROM purchase p");
    assertThat(PLANNER.plan(request.withCatalog(catalog)).explain())
        .contains("half(CAST(p.total AS double)) AS a, 50 AS b, half(0) AS c");
    assertThatThrownBy(() -> PLANNER.plan(Request.of("SELECT half(true)").withCatalog(catalog)))
        .hasMessage("query:1:8: the function half(boolean) does not exist");
    assertThatThrownBy(() -> PLANNER.plan(Request.of("SELECT wrong()").withCatalog(catalog)))
        .hasMessageContaining("wrong gave a java.lang.Integer");
  }

  @Test
  void anEstimatorCorrectsScansAndJoins() {
    record Knowing(double joined) implements RowEstimator {
      @Override
      public double rowsOf(Relation operator, double estimate) {
        return operator instanceof Scan scan && scan.table().name().equals("purchase")
            ? 77
            : estimate;
      }

      @Override
      public double rowsOfJoin(List<Relation> inputs, JoinGraph graph, double estimate) {
        return Lists.all(inputs, Scan.class::isInstance) ? joined : estimate;
      }
    }
    Request request = Request.of(Shop.JOIN);
    assertThat(
            PLANNER
                .plan(request.withOptions(SearchOptions.DEFAULT.withEstimator(new Knowing(5))))
                .root()
                .nodes())
        .extracting(PlanNode::rows)
        .startsWith(5.0)
        .contains(77.0);
    assertThatThrownBy(() ->
            PLANNER.plan(request.withOptions(SearchOptions.DEFAULT.withEstimator(new Knowing(-1)))))
        .hasMessageContaining("Knowing failed: rowsOfJoin gave -1.0");
  }

  @Test
  void aFunctionMayHideTheClockButNoAggregate() {
    Catalog catalog = Shop.CATALOG.withFunction(UserFunction.of("now", DataType.INTEGER));
    assertThat(
            PLANNER
                .plan(Request.of("SELECT now()").withCatalog(catalog))
                .outputs()
                .getFirst()
                .column()
                .type())
        .isEqualTo(DataType.INTEGER);
    assertThatThrownBy(() -> catalog.withFunction(UserFunction.of("sum", DataType.INTEGER)))
        .hasMessage("a scalar function cannot be named sum");
  }
}
