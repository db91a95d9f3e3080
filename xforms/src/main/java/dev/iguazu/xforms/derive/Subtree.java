package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;

/**
 * An operator, and how much further down a derivation may look. Rules ask at every level of a tree,
 * so without a bound a deep one would take quadratic time.
 */
record Subtree(Relation operator, int levelsLeft) {
  private static final int LEVELS = 8;

  Subtree {
    if (operator instanceof Placeholder placeholder) {
      operator = placeholder.definition();
    }
  }

  static Subtree of(Relation relation) {
    return new Subtree(relation, LEVELS);
  }

  boolean isOutOfSight() {
    return levelsLeft == 0;
  }

  Subtree input(int position) {
    return below(operator.inputs().get(position));
  }

  Subtree below(Relation input) {
    return new Subtree(input, levelsLeft - 1);
  }
}
