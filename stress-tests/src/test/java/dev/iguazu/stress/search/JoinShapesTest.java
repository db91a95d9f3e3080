package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.rule.JoinOrder;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JoinShapesTest {
  private static final SearchOptions EXHAUSTIVE =
      SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE);
  private static final Planners PLANNERS = new Planners();

  @AfterAll
  static void close() {
    PLANNERS.close();
  }

  @ParameterizedTest
  @CsvSource({"CHAIN, 64", "CYCLE, 40", "STAR, 17", "CLIQUE, 12"})
  void enumeratesAsManyPairsAsTheClosedForms(JoinShape shape, int largest) {
    for (int n = 3; n <= largest; n++) {
      SyntheticJoin join = SyntheticJoin.of(shape, n, n);
      long expected =
          switch (shape) {
            case CHAIN -> ((long) n * n * n - n) / 6;
            case CYCLE -> (long) n * (n - 1) * (n - 1) / 2;
            case STAR -> (n - 1L) << (n - 2);
            case CLIQUE -> ((long) Math.pow(3, n) - (2L << n) + 1) / 2;
            default -> throw new AssertionError(shape + " has no closed form");
          };

      Plan plan = PLANNERS.agreed(join.sql(), join.catalog(), EXHAUSTIVE.withPruning(false));

      assertThat(plan.counts().joinPairs()).as("%s of %d", shape, n).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @EnumSource(JoinShape.class)
  void pruningKeepsThePlanAndGreedyNeverBeatsIt(JoinShape shape) {
    for (CostModel model : List.of(CostModel.DEFAULT, CostModel.COUT)) {
      for (int seed = 0; seed < 5; seed++) {
        SyntheticJoin join = SyntheticJoin.of(shape, shape == JoinShape.CLIQUE ? 11 : 15, seed);
        SearchOptions options = EXHAUSTIVE.withCostModel(model);

        Plan pruned = PLANNERS.agreed(join.sql(), join.catalog(), options);
        Plan whole = PLANNERS.inline(join.sql(), join.catalog(), options.withPruning(false));
        Plan greedy =
            PLANNERS.agreed(join.sql(), join.catalog(), options.withJoinOrder(JoinOrder.GREEDY));

        assertThat(pruned.root()).isEqualTo(whole.root());
        assertThat(pruned.exact()).isTrue();
        assertThat(greedy.exact()).isFalse();
        assertThat(greedy.cost()).isGreaterThanOrEqualTo(pruned.cost() * (1 - 1e-12));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "CHAIN, 100",
    "MESH, 150",
    "STAR, 100",
    "STAR, 30",
    "TREE, 300",
    "CLIQUE, 16",
    "CLIQUE, 70"
  })
  void adaptiveImprovesOnGreedyAlikeOnEveryDriver(JoinShape shape, int size) {
    SyntheticJoin join = SyntheticJoin.irregular(shape, size, 1);

    Plan plan = PLANNERS.agreed(join.sql(), join.catalog(), SearchOptions.DEFAULT);

    assertThat(plan.exact()).isFalse();
    assertThat(plan.root().relations()).hasSize(size).doesNotHaveDuplicates();
    assertThat(plan.cost())
        .isLessThanOrEqualTo(
            PLANNERS
                .inline(
                    join.sql(),
                    join.catalog(),
                    SearchOptions.DEFAULT.withJoinOrder(JoinOrder.GREEDY))
                .cost());
  }

  /** No memory is left for an exact search, and IKKBZ is optimal among left-deep trees. */
  @ParameterizedTest
  @EnumSource(JoinShape.class)
  void theHeuristicsComeCloseToTheOptimum(JoinShape shape) {
    SearchOptions exact = EXHAUSTIVE.withCostModel(CostModel.COUT);
    for (int seed = 0; seed < 10; seed++) {
      SyntheticJoin join = SyntheticJoin.irregular(shape, 11, seed);

      Plan plan = PLANNERS.inline(join.sql(), join.catalog(), exact.withSearchMemoryLimit(0));

      assertThat(plan.exact()).isFalse();
      assertThat(plan.cost() / PLANNERS.inline(join.sql(), join.catalog(), exact).cost())
          .isBetween(1 - 1e-9, shape == JoinShape.STAR ? 1.001 : 2);
    }
  }

  @Test
  void theHeuristicsAvoidAJoinThatNoEnabledAlgorithmTakes() {
    Catalog catalog = Catalog.fromDdl("CREATE TABLE t (a int, b int, k int)");
    String sql =
        "SELECT 1 FROM (SELECT * FROM t LIMIT 2) x, t, (SELECT * FROM t LIMIT 2) y WHERE x.a = t.a AND t.b = y.b AND x.k < y.k";
    SearchOptions options =
        SearchOptions.DEFAULT
            .withDisabledRules(Set.of("ImplementNestedLoopJoin"))
            .withSearchMemoryLimit(0);

    assertThat(PLANNERS.inline(sql, catalog, options).explain())
        .containsSubsequence("HashJoin", "HashJoin");
  }

  @Test
  void moreAtStakeOrMoreEffortMakesTheSearchExact() {
    SyntheticJoin join = SyntheticJoin.of(JoinShape.STAR, 14, 1);
    Catalog smallTables =
        new Catalog(
            join.catalog().schema(),
            new Statistics(
                join.catalog().statistics().tables().keySet().stream()
                    .collect(
                        Collectors.toMap(name -> name, _ -> new TableStatistics(10, Map.of())))));

    assertThat(PLANNERS.inline(join.sql(), join.catalog(), SearchOptions.DEFAULT).exact()).isTrue();
    assertThat(PLANNERS.inline(join.sql(), smallTables, SearchOptions.DEFAULT).exact()).isFalse();
    assertThat(
            PLANNERS.inline(join.sql(), smallTables, SearchOptions.DEFAULT.withEffort(10)).exact())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({"CHAIN, 65", "STAR, 40"})
  void exhaustiveLeavesWhatItCannotHoldToTheHeuristics(JoinShape shape, int size) {
    SyntheticJoin join = SyntheticJoin.of(shape, size, 1);

    assertThat(PLANNERS.inline(join.sql(), join.catalog(), EXHAUSTIVE).root())
        .isEqualTo(PLANNERS.inline(join.sql(), join.catalog(), SearchOptions.DEFAULT).root());
  }

  @ParameterizedTest
  @EnumSource(JoinShape.class)
  void thePlainRulesReachEveryConnectedPairButDeriveManyTwice(JoinShape shape) {
    SyntheticJoin join = SyntheticJoin.of(shape, 7, 1);

    Plan enumerated = PLANNERS.inline(join.sql(), join.catalog(), EXHAUSTIVE.withPruning(false));
    Plan transformed = PLANNERS.agreed(join.sql(), join.catalog(), inspecting(JoinOrder.TRANSFORM));

    assertThat(transformed.exact()).isTrue();
    assertThat(transformed.counts().joinPairs()).isEqualTo(2 * enumerated.counts().joinPairs());
    assertThat(transformed.cost()).isCloseTo(enumerated.cost(), withinPercentage(1e-9));
    assertThat(derivations(transformed)).anyMatch(tally -> tally.bindings() > tally.alternatives());
  }

  @ParameterizedTest
  @EnumSource(JoinShape.class)
  void theDuplicateFreeRulesDeriveEveryPairOnce(JoinShape shape) {
    SyntheticJoin join = SyntheticJoin.of(shape, 7, 1);

    Plan plan = PLANNERS.agreed(join.sql(), join.catalog(), inspecting(JoinOrder.TRANSFORM_B2));

    assertThat(plan.counts().joinPairs()).isEqualTo((long) Math.pow(3, 7) - (2 << 7) + 1);
    assertThat(derivations(plan))
        .hasSize(4)
        .allMatch(tally -> tally.bindings() == tally.alternatives());
  }

  private static SearchOptions inspecting(JoinOrder order) {
    return SearchOptions.DEFAULT
        .withJoinOrder(order)
        .withInspection(new Inspection(true, Set.of(), false));
  }

  private static List<RuleLog.Tally> derivations(Plan plan) {
    return plan.report().tallies().stream()
        .filter(tally -> tally.stage().equals("transform"))
        .toList();
  }
}
