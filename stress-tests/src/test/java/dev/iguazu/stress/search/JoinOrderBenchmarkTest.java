package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.engine.CardinalitiesFile;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.Workloads;
import dev.iguazu.xforms.rule.JoinOrder;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JoinOrderBenchmarkTest {
  private static final SearchOptions EXHAUSTIVE =
      SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE);

  @Test
  void everyPlanIsExactAndTheSameOnAnyNumberOfThreads() throws IOException {
    Catalog catalog = catalog();
    try (Planners planners = new Planners()) {
      for (List<String> query : Workloads.records("job/optimal-cout.csv", 3)) {
        assertThat(planners.agreed(sql(query), catalog, EXHAUSTIVE).exact()).isTrue();
      }
    }
  }

  @Test
  void trueCardinalitiesGiveTheKnownOptimum() throws IOException {
    Catalog catalog = catalog();
    Map<String, Cardinalities> counts =
        CardinalitiesFile.read(Workloads.path("job/cardinalities.csv"));
    List<List<String>> closed =
        Workloads.records("job/optimal-cout.csv", 3).stream()
            .filter(query -> query.get(2).equals("true"))
            .toList();
    assertThat(closed).hasSize(108);
    try (Planners planners = new Planners()) {
      for (List<String> query : closed) {
        SearchOptions options =
            EXHAUSTIVE.withCostModel(CostModel.COUT).withCardinalities(counts.get(query.get(0)));

        assertThat(planners.agreed(sql(query), catalog, options).cost())
            .as(query.get(0))
            .isEqualTo(Double.parseDouble(query.get(1)));
      }
    }
  }

  private static Catalog catalog() throws IOException {
    return Catalog.fromDdl(Workloads.read("job/schema.sql"), Workloads.read("job/stats.json"));
  }

  private static String sql(List<String> query) throws IOException {
    return Workloads.read("job/queries/" + query.getFirst() + ".sql");
  }
}
