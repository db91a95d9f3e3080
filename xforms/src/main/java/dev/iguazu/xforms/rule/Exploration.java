package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.logical.Relation;

/** A rule that adds an equivalent tree to a group, and leaves the choice to cost. */
public non-sealed interface Exploration<T extends Relation> extends PatternRule<T, Relation> {
  @Override
  default Phase phase() {
    return Phase.EXPLORE;
  }
}
