package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinPair;

/**
 * Moves a join's brackets to the left.
 *
 * <pre>a ⋈ (b ⋈ c)  =>  (a ⋈ b) ⋈ c</pre>
 *
 * The plain set has no need of it, as it follows from the other two rules.
 */
public final class AssociateJoinLeft implements JoinTransformation {
  @Override
  public String description() {
    return "Derives (a ⋈ b) ⋈ c from a ⋈ (b ⋈ c), in the duplicate-free rule set";
  }

  @Override
  public void transform(int a, int bc, Derivation memo) {
    for (long inner : memo.joinsOf(bc)) {
      memo.add(memo.join(a, JoinPair.left(inner)), JoinPair.right(inner));
    }
  }

  @Override
  public boolean leavesCommutativity() {
    return true;
  }
}
