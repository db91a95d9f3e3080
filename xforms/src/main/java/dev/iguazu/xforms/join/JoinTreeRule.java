package dev.iguazu.xforms.join;

import dev.iguazu.xforms.Phase;
import dev.iguazu.xforms.Rule;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import org.agrona.collections.IntArrayList;

/** A rule that proposes one tree for a whole join graph. */
public interface JoinTreeRule extends Rule {
  /** Adds the joins of the tree to the space, and returns their groups, inputs first. */
  IntArrayList enumerate(JoinSpace space);

  @Override
  default Phase phase() {
    return Phase.EXPLORE;
  }
}
