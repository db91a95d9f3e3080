package dev.iguazu.xforms;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.PhysicalExpression;

/** A rule that adds an algorithm to a group. */
public non-sealed interface Implementation<T extends Relation>
    extends PatternRule<T, PhysicalExpression> {
  @Override
  default Phase phase() {
    return Phase.IMPLEMENT;
  }
}
