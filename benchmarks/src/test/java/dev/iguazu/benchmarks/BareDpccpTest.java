package dev.iguazu.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.rule.JoinOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class BareDpccpTest {
  @ParameterizedTest
  @CsvSource({"CHAIN, 165", "CYCLE, 405", "STAR, 2304", "CLIQUE, 28501"})
  void visitsEachConnectedPairOnce(JoinShape shape, long pairs) {
    assertThat(new BareDpccp(SyntheticJoin.of(shape, 10, 1).catalog()).pairs()).isEqualTo(pairs);
  }

  /** It lacks Iguazu's correction for cycles. */
  @ParameterizedTest
  @EnumSource(names = {"CHAIN", "STAR", "SNOWFLAKE", "TREE"})
  void findsTheCostThatIguazuFinds(JoinShape shape) {
    SearchOptions options =
        SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE).withCostModel(CostModel.COUT);
    try (Planner planner = Planner.builder().cacheBytes(0).threads(1).build()) {
      for (int size = 2; size <= 9; size++) {
        SyntheticJoin join = SyntheticJoin.of(shape, size, size);
        String unfiltered = join.sql().replaceAll(" AND t\\d+\\.grade <= \\d+", "");

        Plan plan =
            planner.plan(
                Request.of(SourceText.of("join", unfiltered))
                    .withCatalog(join.catalog())
                    .withOptions(options));

        assertThat(new BareDpccp(join.catalog()).cost())
            .as("%d tables", size)
            .isCloseTo(plan.cost(), withinPercentage(1e-6));
      }
    }
  }
}
