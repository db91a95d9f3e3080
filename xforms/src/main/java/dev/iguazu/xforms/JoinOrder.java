package dev.iguazu.xforms;

/** How hard to search for the order of joins. */
public enum JoinOrder {
  /** Exhaustive where the space is small enough to search in a moment, else greedy. */
  ADAPTIVE,
  /** Every bushy tree without needless cross products. */
  EXHAUSTIVE,
  /** Always the join with the smallest result next. */
  GREEDY,
  /** As the query nests them. Only the two sides of each join may still swap. */
  QUERY
}
