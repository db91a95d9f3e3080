package dev.iguazu.xforms.join;

import dev.iguazu.xforms.joinsearch.Fragment;
import dev.iguazu.xforms.joinsearch.RankOrders;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/**
 * Linearized dynamic programming (Neumann and Radke): lines the relations up in the best left-deep
 * order from some first one, and finds the best bushy tree over that line.
 */
public final class LinearizedJoinOrder implements Rule {
  @Override
  public String description() {
    return "Orders joins by the best bushy tree over a good left-deep order";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  /** Returns the lines to search over. */
  public RankOrders linearize(Fragment joins) {
    return new RankOrders(joins);
  }
}
