package dev.iguazu.xforms;

import dev.iguazu.algebra.logical.Relation;

/**
 * A rule that replaces a tree with a better one. It returns the very binding that it was given when
 * it has nothing to improve, and never undoes another rewrite.
 */
public non-sealed interface Rewrite<T extends Relation> extends PatternRule<T, Relation> {
  @Override
  default Phase phase() {
    return Phase.NORMALIZE;
  }
}
