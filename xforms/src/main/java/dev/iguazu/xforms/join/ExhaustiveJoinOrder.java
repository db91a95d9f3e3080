package dev.iguazu.xforms.join;

import dev.iguazu.xforms.joinsearch.ExactSpace;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/**
 * Considers every bushy tree that joins only along the graph's edges: each connected set of
 * relations is a group, and each way to cut it into two connected sets is an alternative.
 *
 * <p>It derives each pair once, where commutativity and associativity would derive most of them
 * many times over, and each group finds its own pairs, so that groups can be worked on in parallel.
 */
public final class ExhaustiveJoinOrder implements Rule {
  @Override
  public String description() {
    return "Orders joins by costing every connected pair of sets of relations";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  /** Returns all that there is to search in a graph of at most 64 relations. */
  public ExactSpace enumerate(JoinSpace space) {
    return new ExactSpace(space);
  }
}
