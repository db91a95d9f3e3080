package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinPair;

/**
 * Moves a join's brackets to the right.
 *
 * <pre>(a ⋈ b) ⋈ c  =>  a ⋈ (b ⋈ c)</pre>
 *
 * Conditions belong to the graph and not to a join, so there are none to move.
 */
public final class AssociateJoinRight implements JoinTransformation {
  @Override
  public String description() {
    return "Derives a ⋈ (b ⋈ c) from (a ⋈ b) ⋈ c";
  }

  @Override
  public void transform(int ab, int c, Derivation memo) {
    for (long inner : memo.joinsOf(ab)) {
      memo.add(JoinPair.left(inner), memo.join(JoinPair.right(inner), c));
    }
  }

  @Override
  public boolean leavesCommutativity() {
    return true;
  }
}
