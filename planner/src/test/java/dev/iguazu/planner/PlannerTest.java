package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class PlannerTest {
  private static final Catalog CATALOG =
      Catalog.fromDdl(
          "CREATE TABLE a (id int PRIMARY KEY); CREATE TABLE b (a_id int REFERENCES a, n int)",
          "{\"tables\": {\"A\": {\"rows\": 70}, \"b\": {\"rows\": 9000}}}");
  private static final String JOIN =
      "SELECT n AS m, count(*) FROM a, b WHERE id = a_id GROUP BY n ORDER BY 2 LIMIT 3";

  private static final Planner PLANNER = Planner.builder().catalog(CATALOG).threads(2).build();

  @AfterAll
  static void close() {
    PLANNER.close();
  }

  @Test
  void plansAQuery() {
    Plan plan = PLANNER.plan(JOIN);
    assertThat(plan.outputs()).extracting(Query.Output::name).containsExactly("m", "count");
    assertThat(plan.root().columns())
        .containsAll(plan.outputs().stream().map(Query.Output::column).toList());
    assertThat(plan.root().relations()).containsExactlyInAnyOrder("a", "b");
    assertThat(plan.root().rows()).isEqualTo(3);
    assertThat(plan.exact()).isTrue();
    assertThat(plan.explain()).contains("by b.n computing count(*) AS count", "limit 3");
  }

  @Test
  void threadsThatShareItGetTheSamePlan() {
    assertThat(
            IntStream.range(0, 64)
                .parallel()
                .mapToObj(i -> PLANNER.plan(JOIN).explain())
                .distinct())
        .hasSize(1);
  }

  @Test
  void laterStatisticsReplaceOnlyTheirTables() {
    Catalog catalog =
        CATALOG.withStatistics(SourceText.of("s", "{\"tables\": {\"b\": {\"rows\": 5}}}"));
    SourceText sql = SourceText.of("q", "SELECT * FROM a, b");
    assertThat(
            PLANNER
                .plan(Request.of(sql).withCatalog(catalog).withOptions(SearchOptions.DEFAULT))
                .root()
                .rows())
        .isCloseTo(350, withinPercentage(0.001));
  }

  @Test
  void aDefinitionGivesANewCatalogAndNoPlan() {
    SourceText ddl = SourceText.of("q", "CREATE TABLE c (id int)");
    Catalog after = CATALOG.withDdl(ddl);
    assertThat(after.schema().tables()).extracting(Table::name).containsExactly("a", "b", "c");
    assertThat(after.statistics()).isEqualTo(CATALOG.statistics());
    assertThatThrownBy(() -> PLANNER.plan(ddl.text()))
        .hasMessageContaining("only a query has a plan");
    assertThatThrownBy(() -> PLANNER.plan("SELECT * FROM c"))
        .hasMessage("query:1:15: table \"c\" does not exist");
  }

  @Test
  void needsAThread() {
    assertThatThrownBy(() -> Planner.builder().threads(0)).isInstanceOf(IguazuException.class);
  }
}
