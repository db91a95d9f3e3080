package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;

/** A hash join that also pads the rows of either side that found no match. */
public final class ImplementHashFullJoin extends ImplementHashJoin {
  @Override
  public String description() {
    return "Computes a full join on equalities through a hash table of the right input";
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind == JoinKind.FULL;
  }
}
