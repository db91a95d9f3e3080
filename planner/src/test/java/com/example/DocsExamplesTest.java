package com.example;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.CustomRelation;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.physical.PhysicalOperator.CustomOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.costing.model.RowEstimator;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.PreparedQuery;
import dev.iguazu.planner.QueryBuilder;
import dev.iguazu.planner.Request;
import dev.iguazu.planner.TableSource;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The examples of the docs, in a package that sees only what a user's would. */
class DocsExamplesTest {
  private final StringWriter printed = new StringWriter();
  private final PrintWriter out = new PrintWriter(printed);
  private final Planner planner =
      Planner.builder()
          .catalog(
              Catalog.fromDdl(
                  "CREATE TABLE customer (id int PRIMARY KEY, name text); CREATE TABLE purchase (customer_id int, total decimal(9,2))"))
          .build();

  @AfterEach
  void close() {
    planner.close();
  }

  @Test
  void firstPlan() {
    String ddl =
        """
        CREATE TABLE customer (id int PRIMARY KEY, name text);
        CREATE TABLE purchase (customer_id int REFERENCES customer, total decimal(9,2));
        """;
    String statistics =
        """
        {"version": 1, "tables": {"customer": {"rows": 1000}, "purchase": {"rows": 50000}}}
        """;
    try (Planner planner = Planner.builder().catalog(Catalog.fromDdl(ddl, statistics)).build()) {
      Plan plan =
          planner.plan("SELECT name, total FROM customer c JOIN purchase p ON id = customer_id");
      out.println(plan.explain());
    }
    assertThat(printed.toString()).contains("IndexJoin on p.customer_id = c.id", "50,000");
  }

  @Test
  void requests() {
    SearchOptions hurried =
        SearchOptions.DEFAULT
            .withTimeout(Duration.ofMillis(50))
            .withDeadline(Duration.ofSeconds(9));
    CompletableFuture<Plan> later =
        planner.planAsync(Request.of("SELECT count(*) FROM purchase").withOptions(hurried));

    for (Future<Plan> each :
        planner.planAll(List.of(Request.of("SELECT 1"), Request.of("SELECT x")))) {
      out.println(
          each.state() == Future.State.SUCCESS ? each.resultNow().cost() : each.exceptionNow());
    }
    assertThat(later.join().root().rows()).isOne();
    assertThat(printed.toString()).hasLineCount(2).contains("query:1:8");
  }

  @Test
  void parameters() {
    PreparedQuery lookup = PreparedQuery.of("SELECT name FROM customer WHERE id = ?");
    Plan forAny = planner.plan(lookup.generic());
    Plan forSeven = planner.plan(lookup.with(7));
    assertThat(forAny.explain()).contains("id = $1");
    assertThat(forSeven.explain()).contains("id = 7");
  }

  @Test
  void algebra() {
    QueryBuilder build = new QueryBuilder(planner.catalog());
    Scan purchases = build.scan("purchase", "p");
    Column buyer = build.column("p", "customer_id");
    Column total = build.column("p", "total");
    Relation large =
        new Filter(purchases, List.of(build.compare(total, Comparison.Operator.GREATER, 100)));
    AggregateCall spent = build.aggregate("spent", AggregateCall.Kind.SUM, total);
    Relation groups = new Aggregate(large, List.of(buyer), List.of(spent));
    Plan plan = planner.plan(build.select(groups, List.of(buyer, spent.column())));
    assertThat(plan.explain()).contains("sum(p.total) AS spent", "where p.total > 100");
  }

  static String describe(PlanNode node) {
    return switch (node.operator()) {
      case TableScan scan -> scan.table().name();
      case JoinOperator join -> "(" + describe(node.input()) + " ⋈ " + describe(node.right()) + ")";
      default -> node.inputs().stream().map(input -> describe(input)).collect(joining(", "));
    };
  }

  @Test
  void reading() {
    assertThat(
            describe(
                planner
                    .plan("SELECT total, name FROM customer JOIN purchase ON id = customer_id")
                    .root()))
        .isEqualTo("(customer ⋈ purchase)");
  }

  @Test
  void catalogFunctionAndEstimates() {
    Table shop =
        Catalog.fromDdl("CREATE TABLE shop (name text, town text)")
            .schema()
            .table("shop")
            .orElseThrow();
    Map<String, Table> hostTables = Map.of("shop", shop);
    Map<String, Double> observedRows = Map.of("shop", 12.0);
    TableSource tables = name -> Optional.ofNullable(hostTables.get(name));
    UserFunction distance =
        UserFunction.of("distance", DataType.DOUBLE, DataType.TEXT, DataType.TEXT);
    RowEstimator feedback =
        new RowEstimator() {
          @Override
          public double rowsOf(Relation operator, double estimate) {
            return operator instanceof Scan scan
                ? observedRows.getOrDefault(scan.table().name(), estimate)
                : estimate;
          }
        };
    Plan plan =
        planner.plan(
            Request.of("SELECT name FROM shop WHERE distance(town, 'Posadas') < 9")
                .withCatalog(Catalog.of(tables).withFunction(distance))
                .withOptions(SearchOptions.DEFAULT.withEstimator(feedback)));
    assertThat(plan.explain()).contains("distance(shop.town, 'Posadas')");
    assertThat(plan.root().rows()).isEqualTo(12);
  }

  record Sample(double share) implements CustomRelation.Kind {
    @Override
    public double rows(List<Double> inputRows) {
      return share * inputRows.getFirst();
    }
  }

  record CoinFlips(double share) implements CustomOperator.Algorithm {
    @Override
    public double cost(double inputRows, double rows) {
      return 3 * inputRows;
    }
  }

  record ImplementSample() implements Implementation<CustomRelation> {
    @Override
    public String description() {
      return "Samples by flipping a coin for each row";
    }

    @Override
    public Pattern<CustomRelation> pattern() {
      return Pattern.of(CustomRelation.class);
    }

    @Override
    public boolean promise(CustomRelation operator) {
      return operator.kind() instanceof Sample;
    }

    @Override
    public PhysicalExpression transform(CustomRelation sample) {
      CoinFlips flips = new CoinFlips(((Sample) sample.kind()).share());
      return PhysicalExpression.unordered(new CustomOperator(flips, List.of(), List.of()), sample);
    }
  }

  @Test
  void operator() {
    QueryBuilder build = new QueryBuilder(planner.catalog());
    Relation sample =
        new CustomRelation(
            new Sample(0.01), List.of(build.scan("purchase", "p")), List.of(), List.of());
    SearchOptions options = SearchOptions.DEFAULT.withAddedRules(List.of(new ImplementSample()));
    Plan plan =
        planner.plan(
            build.select(sample, List.of(build.column("p", "total"))).withOptions(options));
    assertThat(plan.explain()).containsPattern("10 +4,000 +CoinFlips");
  }

  @ParameterizedTest
  @ValueSource(strings = {"embedding", "extending"})
  void areThoseInTheDocs(String page) throws IOException {
    String sources =
        Files.readString(Path.of("src/test/java/com/example/DocsExamplesTest.java"))
            + Files.readString(
                Path.of(
                    "../connectors/plan-store/src/test/java/dev/iguazu/planstore/DocsExampleTest.java"));
    assertThat(
            Stream.of(Files.readString(Path.of("../docs", page + ".md")).split("```"))
                .filter(part -> part.startsWith("java\n")))
        .isNotEmpty()
        .allSatisfy(example ->
            assertThat(sources).containsIgnoringWhitespaces(example.substring("java".length())));
  }
}
