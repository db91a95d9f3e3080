package dev.iguazu.algebra.logical;

import java.util.List;

/** A leaf that stands for a relation kept elsewhere, as a group of the memo does. */
public non-sealed interface Placeholder extends Relation {
  @Override
  default List<Relation> inputs() {
    return List.of();
  }

  @Override
  default Relation withInputs(List<Relation> inputs) {
    return this;
  }
}
