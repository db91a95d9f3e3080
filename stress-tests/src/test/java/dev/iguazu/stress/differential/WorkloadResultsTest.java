package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.Workloads;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Retail;
import dev.iguazu.stress.data.Tpch;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadResultsTest {
  private static final List<SearchOptions> ROUTES =
      List.of(
          SearchOptions.DEFAULT,
          SearchOptions.DEFAULT
              .withJoinOrder(JoinOrder.GREEDY)
              .withDisabledRules(Set.of("ImplementTopN", "PruneColumns")),
          SearchOptions.DEFAULT.withDisabledRules(
              Set.of("ImplementHashJoin", "ImplementNestedLoopJoin", "ImplementHashAggregate")));

  @TempDir Path folder;

  @Test
  void tpchGivesDuckDbsRows() throws IOException, SQLException {
    List<String> queries = new ArrayList<>();
    for (int number : List.of(1, 3, 5, 6, 10, 12, 14, 19)) {
      queries.add(Workloads.read("tpch/queries/q%02d.sql".formatted(number)));
    }
    compareWithDuckDb(
        Tpch.atScale(Double.parseDouble(System.getProperty("iguazu.tpch.scale", "0.02"))), queries);
  }

  @Test
  void theDemoGivesDuckDbsRows() throws SQLException {
    compareWithDuckDb(Retail.atScale(0.1), List.of(Retail.QUERY));
  }

  @Test
  void statsGivesTheTrueCounts() throws IOException {
    try (Engine engine = new Engine(2, Driver.ADAPTIVE, Workloads.path("stats-ceb/data"))) {
      Session session = engine.newSession(Catalog.fromDdl(Workloads.read("stats-ceb/schema.sql")));
      assertThat(Workloads.records("stats-ceb/joins.csv", 2))
          .hasSize(168)
          .allSatisfy(join ->
              assertThat(Rows.of(session, join.get(1).replace("\"", ""), SearchOptions.DEFAULT))
                  .isEqualTo(List.of(List.of(Long.valueOf(join.get(0))))));
    }
  }

  private void compareWithDuckDb(DataSet data, List<String> queries) throws SQLException {
    data.writeTo(folder);
    try (DuckDb oracle = new DuckDb();
        Engine engine = new Engine(3, Driver.ADAPTIVE, folder)) {
      oracle.attach(folder);
      Session session = engine.newSession(Catalog.fromDdl(data.ddl()));
      for (String sql : queries) {
        List<List<Object>> expected = oracle.query(sql);
        assertThat(expected.getFirst()).as(sql).doesNotContainNull();
        ROUTES.forEach(route -> Rows.assertSame(sql, Rows.of(session, sql, route), expected, true));
      }
    }
  }
}
