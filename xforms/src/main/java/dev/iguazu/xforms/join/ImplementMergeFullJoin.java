package dev.iguazu.xforms.join;

import dev.iguazu.algebra.logical.JoinKind;

/** A merge join that also pads the rows of either side that found no match. */
public final class ImplementMergeFullJoin extends ImplementMergeJoin {
  @Override
  public String description() {
    return "Computes a full join on equalities by merging two sorted inputs";
  }

  @Override
  public boolean supports(JoinKind kind) {
    return kind == JoinKind.FULL;
  }
}
