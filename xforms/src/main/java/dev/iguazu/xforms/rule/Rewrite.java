package dev.iguazu.xforms.rule;

import dev.iguazu.algebra.logical.Relation;

/**
 * A rule that replaces a tree with a better one. It returns the very binding that it was given when
 * it has nothing to improve, and never undoes another rewrite.
 */
public non-sealed interface Rewrite<T extends Relation> extends PatternRule<T, Relation> {
  /**
   * Whether to call it only once no rewrite changes the operator's inputs. That saves time for a
   * rule that looks far down, if no other rule needs it to go first.
   */
  default boolean waitsForInputs() {
    return false;
  }

  @Override
  default Phase phase() {
    return Phase.NORMALIZE;
  }
}
