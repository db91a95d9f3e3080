package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.Arrays;

/** Joins as the query does: left to right in a FROM list, and as nested in JOIN clauses. */
public final class WrittenJoinOrder implements Rule {
  @Override
  public String description() {
    return "Orders joins as the query wrote them";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  /** Lists the joins of the tree in the memo. */
  public void enumerate(JoinSpace space) {
    // For each input, the largest join so far that starts with it.
    int[] startingAt = new int[space.size()];
    Arrays.setAll(startingAt, space::leaf);
    for (JoinGraph.WrittenJoin join : space.graph().written()) {
      if (space.admit(startingAt[join.start()], startingAt[join.split()]) == null) {
        leftToRight(space);
        return;
      }
      startingAt[join.start()] = space.addJoin(startingAt[join.start()], startingAt[join.split()]);
    }
  }

  /** Always valid, even where rewrites have changed the kinds of the joins that were written. */
  private static void leftToRight(JoinSpace space) {
    int joined = space.leaf(0);
    for (int relation = 1; relation < space.size(); relation++) {
      joined = space.addJoin(joined, space.leaf(relation));
    }
  }
}
