package dev.iguazu.benchmarks.contender;

import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.adapter.enumerable.EnumerableRules;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelRule;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.rules.CoreRules;
import org.apache.calcite.rel.rules.DphypJoinReorderRule;
import org.apache.calcite.rel.rules.JoinAssociateRule;
import org.apache.calcite.rel.rules.JoinPushThroughJoinRule;
import org.apache.calcite.tools.Program;
import org.apache.calcite.tools.Programs;
import org.apache.calcite.tools.RelBuilderFactory;
import org.jspecify.annotations.Nullable;

/** Calcite's three ways to order joins, each as a program from a logical to a physical plan. */
public enum CalciteJoinOrder {
  /** LoptOptimizeJoinRule, which Hive and Flink use. */
  HEURISTIC,
  /** DphypJoinReorderRule, with no cap on its table. */
  DPHYP,
  /** Commutation and association in the Volcano planner. */
  VOLCANO;

  /** The default configuration, which has no setter for its cap. */
  private static final class UncappedDphyp implements DphypJoinReorderRule.Config {
    @Override
    public int bloat() {
      return Integer.MAX_VALUE;
    }

    @Override
    public RelRule.OperandTransform operandSupplier() {
      return DEFAULT.operandSupplier();
    }

    @Override
    public @Nullable String description() {
      return DEFAULT.description();
    }

    @Override
    public RelRule.Config withOperandSupplier(RelRule.OperandTransform transform) {
      throw new UnsupportedOperationException();
    }

    @Override
    public RelRule.Config withDescription(@Nullable String description) {
      throw new UnsupportedOperationException();
    }

    @Override
    public RelRule.Config withRelBuilderFactory(RelBuilderFactory factory) {
      throw new UnsupportedOperationException();
    }
  }

  Program program() {
    List<RelOptRule> physical = new ArrayList<>(EnumerableRules.ENUMERABLE_RULES);
    physical.add(CoreRules.PROJECT_TO_LOGICAL_PROJECT_AND_WINDOW);
    physical.add(CoreRules.AGGREGATE_REDUCE_FUNCTIONS);
    physical.add(CoreRules.AGGREGATE_EXPAND_DISTINCT_AGGREGATES);
    Program ordering =
        switch (this) {
          case HEURISTIC -> inTurn(CoreRules.JOIN_TO_MULTI_JOIN, CoreRules.MULTI_JOIN_OPTIMIZE);
          case DPHYP -> inTurn(CoreRules.JOIN_TO_HYPER_GRAPH, new UncappedDphyp().toRule());
          case VOLCANO -> {
            physical.add(CoreRules.JOIN_COMMUTE);
            physical.add(CoreRules.PROJECT_MERGE);
            physical.add(CoreRules.AGGREGATE_PROJECT_MERGE);
            physical.add(JoinPushThroughJoinRule.LEFT);
            physical.add(JoinPushThroughJoinRule.RIGHT);
            physical.add(
                JoinAssociateRule.Config.DEFAULT
                    .withAllowAlwaysTrueCondition(false)
                    .withOperandFor(LogicalJoin.class)
                    .toRule());
            yield Programs.sequence();
          }
        };
    HepProgram pushFilters =
        HepProgram.builder()
            .addMatchOrder(HepMatchOrder.DEPTH_FIRST)
            .addRuleCollection(
                List.of(
                    CoreRules.FILTER_INTO_JOIN,
                    CoreRules.JOIN_CONDITION_PUSH,
                    CoreRules.FILTER_PROJECT_TRANSPOSE,
                    CoreRules.FILTER_MERGE))
            .build();
    return Programs.sequence(
        Programs.SUB_QUERY_PROGRAM,
        Programs.decorrelate(),
        hep(pushFilters),
        ordering,
        Programs.trim(),
        Programs.ofRules(physical));
  }

  private static Program inTurn(RelOptRule gather, RelOptRule order) {
    return hep(
        HepProgram.builder()
            .addMatchOrder(HepMatchOrder.BOTTOM_UP)
            .addRuleInstance(gather)
            .addRuleInstance(order)
            .build());
  }

  private static Program hep(HepProgram program) {
    return Programs.of(program, true, DefaultRelMetadataProvider.INSTANCE);
  }
}
