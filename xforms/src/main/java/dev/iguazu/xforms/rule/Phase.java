package dev.iguazu.xforms.rule;

/** When a rule runs. */
public enum Phase {
  /** First of all, and once: removes subqueries, grouping sets and common tables. */
  LOWER,
  /** Before the search: rewrites that always pay, repeated until none applies. */
  NORMALIZE,
  /** Adds logical alternatives to the memo. */
  EXPLORE,
  /** Adds algorithms to the memo. */
  IMPLEMENT,
  /** Delivers a required property on top of a plan that lacks it. */
  ENFORCE,
  /** After the search: replaces parts of the finished plan, where that costs less. */
  REFINE
}
