package dev.iguazu.xforms.join;

import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;

/**
 * Swaps the sides of a left, semi or anti join, so that the preserved side can be the one kept in
 * memory.
 *
 * <pre>LeftJoin(l, r)  =>  RightJoin(r, l)</pre>
 *
 * As with {@link CommuteJoin}, the swapped join is costed beside the original and never stored.
 */
public final class LeftJoinToRightJoin implements Rule {
  @Override
  public String description() {
    return "Swaps the sides of a left, semi or anti join";
  }

  @Override
  public Phase phase() {
    return Phase.EXPLORE;
  }
}
