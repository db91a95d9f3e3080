package dev.iguazu.algebra.property;

/** The distributions that have no key. */
public enum Unkeyed implements Distribution {
  /** All rows are on one node. */
  SINGLE,
  /** Each node has them all. */
  REPLICATED,
  /** Each is on one node, but there is no telling which. */
  SCATTERED
}
