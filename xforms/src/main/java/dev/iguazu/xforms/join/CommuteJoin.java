package dev.iguazu.xforms.join;

import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.Phase;
import dev.iguazu.xforms.Rule;

/**
 * Swaps the sides of a join, which decides the one that a hash join keeps in memory.
 *
 * <pre>Join(l, r)  =>  Join(r, l)</pre>
 *
 * Columns have ids, not positions, so nothing above notices. The swapped pair is costed beside the
 * original and never stored.
 */
public final class CommuteJoin implements Rule {
  @Override
  public String description() {
    return "Swaps the two sides of a join";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }

  public long transform(long pair) {
    return JoinPair.swapped(pair);
  }
}
