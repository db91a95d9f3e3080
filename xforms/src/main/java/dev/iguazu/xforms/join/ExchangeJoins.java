package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinPair;

/**
 * Exchanges the inner inputs of two joins.
 *
 * <pre>(a ⋈ b) ⋈ (c ⋈ d)  =>  (a ⋈ c) ⋈ (b ⋈ d)</pre>
 *
 * It gives in one step what the duplicate-free set bars associativity from giving in two.
 */
public final class ExchangeJoins implements JoinTransformation {
  @Override
  public String description() {
    return "Derives (a ⋈ c) ⋈ (b ⋈ d) from (a ⋈ b) ⋈ (c ⋈ d), in the duplicate-free rule set";
  }

  @Override
  public void transform(int ab, int cd, Derivation memo) {
    for (long first : memo.joinsOf(ab)) {
      for (long second : memo.joinsOf(cd)) {
        memo.add(
            memo.join(JoinPair.left(first), JoinPair.left(second)),
            memo.join(JoinPair.right(first), JoinPair.right(second)));
      }
    }
  }

  @Override
  public boolean leavesCommutativity() {
    return false;
  }
}
