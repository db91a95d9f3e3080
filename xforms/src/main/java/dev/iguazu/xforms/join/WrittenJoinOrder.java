package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import java.util.Arrays;
import org.agrona.collections.IntArrayList;

/** Joins as the query does: left to right in a FROM list, and as nested in JOIN clauses. */
public final class WrittenJoinOrder implements JoinTreeRule {
  @Override
  public String description() {
    return "Orders joins as the query wrote them";
  }

  @Override
  public IntArrayList enumerate(JoinSpace space) {
    // For each input, the largest join so far that starts with it.
    int[] startingAt = new int[space.size()];
    Arrays.setAll(startingAt, space::leaf);
    IntArrayList joins = new IntArrayList();
    for (JoinGraph.WrittenJoin join : space.graph().written()) {
      if (space.admit(startingAt[join.start()], startingAt[join.split()]) == null) {
        return leftToRight(space);
      }
      startingAt[join.start()] = space.addJoin(startingAt[join.start()], startingAt[join.split()]);
      joins.addInt(startingAt[join.start()]);
    }
    return joins;
  }

  /** Always valid, even where rewrites have changed the kinds of the joins that were written. */
  private static IntArrayList leftToRight(JoinSpace space) {
    IntArrayList joins = new IntArrayList();
    int joined = space.leaf(0);
    for (int relation = 1; relation < space.size(); relation++) {
      joined = space.addJoin(joined, space.leaf(relation));
      joins.addInt(joined);
    }
    return joins;
  }
}
