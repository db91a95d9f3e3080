package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinPair;

/**
 * Swaps the sides of a join, which decides the one that a hash join keeps in memory.
 *
 * <pre>Join(l, r)  =>  Join(r, l)</pre>
 *
 * Columns have ids, not positions, so nothing above notices. The swapped pair is costed beside the
 * original and stored only in a search by transformation.
 */
public final class CommuteJoin implements JoinTransformation {
  @Override
  public String description() {
    return "Swaps the two sides of a join";
  }

  @Override
  public void transform(int first, int second, Derivation memo) {
    memo.add(second, first);
  }

  @Override
  public boolean leavesCommutativity() {
    return false;
  }

  public long transform(long pair) {
    return JoinPair.swapped(pair);
  }
}
