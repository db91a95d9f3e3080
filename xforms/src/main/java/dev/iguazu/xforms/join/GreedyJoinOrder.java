package dev.iguazu.xforms.join;

import dev.iguazu.xforms.joinsearch.Fragment;
import dev.iguazu.xforms.joinsearch.GreedyForest;
import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/**
 * Greedy operator ordering (Fegaras): of all adjacent subtrees, always joins the two with the
 * smallest result. Its cost sets the budget of the later stages, and bounds the exhaustive one.
 */
public final class GreedyJoinOrder implements Rule {
  @Override
  public String description() {
    return "Orders joins by always taking the one with the smallest result";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  public JoinTree propose(Fragment joins) {
    return GreedyForest.joinAll(joins);
  }
}
