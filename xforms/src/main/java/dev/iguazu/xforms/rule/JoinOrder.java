package dev.iguazu.xforms.rule;

import java.util.Locale;

/** How hard to search for the order of joins. */
public enum JoinOrder {
  /** Exhaustive where the space fits a budget, else heuristics that spend that budget. */
  ADAPTIVE,
  /** Every bushy tree without needless cross products, if that fits the memory limit. */
  EXHAUSTIVE,
  /** Always the join with the smallest result next. */
  GREEDY,
  /** As the query nests them. Only the two sides of each join may still swap. */
  QUERY,
  /** By commutativity and associativity, without cross products (RS-B1). */
  TRANSFORM,
  /** By the duplicate-free set of rules, with cross products (RS-B2). */
  TRANSFORM_B2;

  /** Returns the name that users write. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
