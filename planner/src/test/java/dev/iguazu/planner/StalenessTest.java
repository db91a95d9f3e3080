package dev.iguazu.planner;

import static dev.iguazu.planner.Shop.CATALOG;
import static dev.iguazu.planner.Shop.JOIN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.ColumnValues;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.Sample;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.costing.model.RowEstimator;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.xforms.rule.JoinOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The cache and the store each serve a plan again for as long as it is right, and no longer. */
@ParameterizedClass
@EnumSource(names = {"CACHE", "STORE"})
class StalenessTest {
  private final Plan.Origin keeper;
  private final Planner planner;

  StalenessTest(Plan.Origin keeper) {
    this.keeper = keeper;
    this.planner =
        (keeper == Plan.Origin.CACHE
                ? Shop.planner()
                : Shop.planner().cacheBytes(0).planStore(new MapStore()))
            .build();
  }

  @AfterEach
  void close() {
    planner.close();
  }

  private void assertSearchedOnce(Request request) {
    Plan first = planner.plan(request);
    Plan second = planner.plan(request);
    assertThat(first.origin()).isEqualTo(Plan.Origin.SEARCH);
    assertThat(second.origin()).isEqualTo(keeper);
    assertThat(second.root()).isEqualTo(first.root());
    assertThat(second.outputs()).isEqualTo(first.outputs());
  }

  private void assertNeverKept(Request request) {
    planner.plan(request);
    assertThat(planner.plan(request).origin()).isEqualTo(Plan.Origin.SEARCH);
  }

  @Test
  void whatAQueryDoesNotUseMayChange() {
    assertSearchedOnce(Request.of(JOIN));
    Catalog readAgain =
        Shop.withRows(
            Shop.withRows(Catalog.fromDdl(Shop.DDL), "purchase", 50_000), "customer", 1000);
    for (Catalog catalog :
        List.of(
            readAgain,
            Shop.withRows(CATALOG, "note", 5),
            Shop.withDdl("CREATE TABLE more (x int)"))) {
      assertThat(planner.plan(Request.of(JOIN).withCatalog(catalog)).origin()).isEqualTo(keeper);
    }
    SearchOptions hurried =
        SearchOptions.DEFAULT.withTimeout(Duration.ofHours(1)).withDeadline(Duration.ofHours(2));
    assertThat(planner.plan(Request.of(JOIN).withOptions(hurried)).origin()).isEqualTo(keeper);
  }

  @Test
  void theSchemaAndTheStatisticsOfItsTablesCount() {
    String column =
        "{\"tables\": {\"customer\": {\"rows\": 1000, \"columns\": {\"name\": {\"distinct\": %d}}}}}";
    for (Catalog catalog :
        List.of(
            CATALOG,
            Shop.withRows(CATALOG, "customer", 1001),
            CATALOG.withStatistics(SourceText.of("s", column.formatted(5))),
            CATALOG.withStatistics(SourceText.of("s", column.formatted(6))),
            Shop.withDdl("CREATE INDEX i ON purchase (customer_id)"),
            new Catalog(
                Catalog.fromDdl(Shop.DDL.replace("name text", "name text NOT NULL")).schema(),
                CATALOG.statistics()))) {
      assertSearchedOnce(Request.of(JOIN).withCatalog(catalog));
    }
  }

  @Test
  void soDoSamplesAndDegrees() {
    for (int change = 0; change < 3; change++) {
      ColumnValues values =
          new ColumnValues(
              DataType.INTEGER,
              List.of(),
              List.of(),
              new Degrees(new long[] {1}, new long[] {change == 1 ? 2 : 1}, 1),
              new Sample(Arrays.asList(1L, change == 2 ? null : 2L)));
      TableStatistics table =
          new TableStatistics(9, Map.of("id", new ColumnStatistics(9.0, 0.0, 1, 9, null, values)));
      assertSearchedOnce(
          Request.of(JOIN)
              .withCatalog(
                  new Catalog(CATALOG.schema(), new Statistics(Map.of("customer", table)))));
    }
  }

  @Test
  void soDoTheRowsOfATableThatItOnlyRefersTo() {
    Request request = Request.of("SELECT DISTINCT customer_id FROM purchase");
    assertSearchedOnce(request);
    assertThat(
            planner.plan(request.withCatalog(Shop.withRows(CATALOG, "customer", 7))).root().rows())
        .isLessThan(10);
  }

  @Test
  void aNameMayComeToMeanSomethingElse() {
    Request request = Request.of("SELECT * FROM v");
    assertSearchedOnce(
        request.withCatalog(Shop.withDdl("CREATE VIEW v AS SELECT name FROM customer")));
    assertSearchedOnce(request.withCatalog(Shop.withDdl("CREATE VIEW v AS SELECT body FROM note")));
    assertSearchedOnce(
        request.withCatalog(
            Shop.withRows(Shop.withDdl("CREATE VIEW v AS SELECT body FROM note"), "note", 3)));
    assertSearchedOnce(request.withCatalog(Shop.withDdl("CREATE TABLE \"V\" (body text)")));
    assertThatThrownBy(() ->
            planner.plan(
                request.withCatalog(
                    Shop.withDdl("CREATE TABLE \"V\" (body text)")
                        .withDdl(SourceText.of("d", "DROP TABLE \"V\"")))))
        .hasMessage("query:1:15: table \"v\" does not exist");
  }

  @Test
  void everyOptionThatShapesAPlanCounts() {
    SearchOptions usual = SearchOptions.DEFAULT;
    for (SearchOptions options :
        List.of(
            usual,
            usual.withJoinOrder(JoinOrder.GREEDY),
            usual.withCostModel(CostModel.COUT),
            usual.withDisabledRules(Set.of("ImplementIndexJoin")),
            usual.withCardinalities(new Cardinalities(Map.of(Set.of("c"), 1.0))),
            usual.withCardinalities(new Cardinalities(Map.of(Set.of("c"), 2.0))),
            usual.withEffort(2),
            usual.withSearchMemoryLimit(1 << 20))) {
      assertSearchedOnce(Request.of(JOIN).withOptions(options));
    }
    assertNeverKept(
        Request.of(JOIN).withOptions(usual.withInspection(new Inspection(true, Set.of(), false))));
  }

  @Test
  void anExtensionGivesAVersionOrIsNotKept() {
    AtomicReference<String> version = new AtomicReference<>();
    RowEstimator estimator =
        new RowEstimator() {
          @Override
          public String version() {
            return version.get();
          }
        };
    Request request = Request.of(JOIN).withOptions(SearchOptions.DEFAULT.withEstimator(estimator));
    assertNeverKept(request);
    for (String each : List.of("1", "2")) {
      version.set(each);
      assertSearchedOnce(request);
    }
  }

  @Test
  void soDoesAFunctionWhichMayHideABuiltInOne() {
    Request request = Request.of("SELECT upper(name), upper('a') FROM customer");
    UserFunction own = UserFunction.of("upper", DataType.TEXT, DataType.TEXT);
    assertSearchedOnce(request);
    assertSearchedOnce(request.withCatalog(CATALOG.withFunction(own)));
    assertSearchedOnce(request.withCatalog(CATALOG.withFunction(own.computedBy(text -> "x", "1"))));
    assertSearchedOnce(request.withCatalog(CATALOG.withFunction(own.computedBy(text -> "y", "2"))));
    assertNeverKept(request.withCatalog(CATALOG.withFunction(own.computedBy(text -> "z", null))));
  }

  @Test
  void valuesOfParametersCount() {
    PreparedQuery query = PreparedQuery.of("SELECT name FROM customer WHERE id = ?");
    Stream.of(
            query.generic(),
            query.with(1),
            query.with(2),
            query.with(1.0),
            query.with((Object) null))
        .forEach(this::assertSearchedOnce);
  }

  @Test
  void aPlanThatReadsTheClockOrTimedOutIsNotKept() {
    assertNeverKept(Request.of("SELECT name FROM customer WHERE joined < current_date"));
    assertNeverKept(
        Request.of("SELECT * FROM v")
            .withCatalog(Shop.withDdl("CREATE VIEW v AS SELECT now() AS t")));
    String star =
        IntStream.range(0, 9)
            .mapToObj(i -> " JOIN purchase p%d ON p%1$d.customer_id = id".formatted(i))
            .collect(Collectors.joining("", "SELECT 1 FROM customer", ""));
    assertThat(
            planner
                .plan(
                    Request.of(star).withOptions(SearchOptions.DEFAULT.withTimeout(Duration.ZERO)))
                .timedOut())
        .isTrue();
    assertSearchedOnce(Request.of(star));
  }

  @Test
  void aLiveCatalogIsAskedEachTime() {
    AtomicReference<Catalog> current = new AtomicReference<>(CATALOG);
    TableSource source =
        new TableSource() {
          @Override
          public Optional<Table> table(String name) {
            return current.get().schema().table(name);
          }

          @Override
          public Optional<TableStatistics> statistics(String table) {
            return Optional.ofNullable(current.get().statistics().tables().get(table));
          }
        };
    Request request = Request.of("SELECT * FROM purchase").withCatalog(Catalog.of(source));
    assertSearchedOnce(request);
    current.set(Shop.withRows(CATALOG, "purchase", 3));
    assertSearchedOnce(request);
    assertThat(planner.plan(request).root().rows()).isEqualTo(3);
    current.set(Catalog.EMPTY);
    assertThatThrownBy(() -> planner.plan(request)).isInstanceOf(SourceException.class);
    current.set(null);
    assertThatThrownBy(() -> planner.plan(request))
        .hasMessageStartingWith("the table source failed");
  }
}
