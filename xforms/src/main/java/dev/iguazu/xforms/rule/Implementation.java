package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.memo.goal.PhysicalExpression;

/** A rule that adds an algorithm to a group. */
public non-sealed interface Implementation<T extends Relation>
    extends PatternRule<T, PhysicalExpression> {
  @Override
  default Phase phase() {
    return Phase.IMPLEMENT;
  }
}
