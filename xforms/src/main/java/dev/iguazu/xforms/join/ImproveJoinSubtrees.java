package dev.iguazu.xforms.join;

import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.joinsearch.Subtrees;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import java.util.SplittableRandom;

/**
 * Cuts the best tree so far into pieces, and searches each again by dynamic programming, with
 * effort in proportion to its cost.
 */
public final class ImproveJoinSubtrees implements Rule {
  private static final int ITEMS_PER_PIECE = 32;

  @Override
  public String description() {
    return "Reorders the costliest parts of a large join tree";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  /** Cuts a tree, in other places each round, so that no join is always at the edge of a piece. */
  public Subtrees cut(JoinTree tree, int round) {
    int size = round % 2 == 0 ? ITEMS_PER_PIECE : ITEMS_PER_PIECE / 3;
    return new Subtrees(
        tree, round == 0 ? size : new SplittableRandom(round).nextInt(2, size + 1), size);
  }
}
