package dev.iguazu.planner;

/** What a statement of any kind comes to. */
public sealed interface Outcome {
  /** A query's plan. */
  record Planned(Plan plan) implements Outcome {}

  /** The catalog after a definition. */
  record Defined(Catalog catalog) implements Outcome {}
}
