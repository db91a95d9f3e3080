package dev.iguazu.algebra.logical;

/** A leaf that stands for a relation kept elsewhere, as a group of the memo does. */
public non-sealed interface Placeholder extends Leaf {
  /** Returns an operator that gives the relation's rows, always the same one. */
  Relation definition();
}
