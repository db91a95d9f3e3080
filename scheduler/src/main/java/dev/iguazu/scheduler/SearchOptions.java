package dev.iguazu.scheduler;

import dev.iguazu.costing.Cardinalities;
import dev.iguazu.costing.CostModel;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.Rule;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.RuleSet;
import java.util.Set;

/**
 * How to search for one query's plan.
 *
 * @param pruning whether to skip the groups that cannot be part of the best plan. This changes the
 *     time and the counts, never the cost
 */
public record SearchOptions(
    JoinOrder joinOrder,
    CostModel costModel,
    RuleSet rules,
    Cardinalities cardinalities,
    boolean pruning,
    Inspection inspection) {

  public static final SearchOptions DEFAULT =
      new SearchOptions(
          JoinOrder.ADAPTIVE,
          CostModel.DEFAULT,
          RuleCatalogue.STANDARD.without(Set.of()),
          Cardinalities.NONE,
          true,
          Inspection.NONE);

  /** C_out is a measure of join order alone, so under it no rule may change what is joined. */
  SearchOptions asSearched() {
    return CostModel.COUT.equals(costModel)
        ? new SearchOptions(
            joinOrder,
            costModel,
            rules.without(Rule::changesJoins),
            cardinalities,
            pruning,
            inspection)
        : this;
  }

  public SearchOptions withJoinOrder(JoinOrder joinOrder) {
    return new SearchOptions(joinOrder, costModel, rules, cardinalities, pruning, inspection);
  }

  public SearchOptions withCostModel(CostModel costModel) {
    return new SearchOptions(joinOrder, costModel, rules, cardinalities, pruning, inspection);
  }

  /** Enables every rule but the named ones. An unknown name is an error. */
  public SearchOptions withDisabledRules(Set<String> names) {
    RuleSet remaining = RuleCatalogue.STANDARD.without(names);
    return new SearchOptions(joinOrder, costModel, remaining, cardinalities, pruning, inspection);
  }

  public SearchOptions withCardinalities(Cardinalities cardinalities) {
    return new SearchOptions(joinOrder, costModel, rules, cardinalities, pruning, inspection);
  }

  public SearchOptions withPruning(boolean pruning) {
    return new SearchOptions(joinOrder, costModel, rules, cardinalities, pruning, inspection);
  }

  public SearchOptions withInspection(Inspection inspection) {
    return new SearchOptions(joinOrder, costModel, rules, cardinalities, pruning, inspection);
  }
}
