package dev.iguazu.xforms;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
import org.jspecify.annotations.Nullable;

/**
 * A rule that removes a construct which the other rules do not know. It is given a whole query, and
 * runs once, before normalization.
 */
public interface Lowering extends Rule {
  /** Returns the name of the construct if an operator is or holds one, else null. */
  @Nullable String constructIn(Relation operator);

  Relation lower(Relation tree, Copies copies);

  @Override
  default Phase phase() {
    return Phase.LOWER;
  }
}
