package dev.iguazu.engine;

import dev.iguazu.algebra.physical.Profile;
import dev.iguazu.planner.Plan;
import org.jspecify.annotations.Nullable;

/** What a statement comes to. */
public sealed interface Response {
  /** A statement that gives no rows has had its effect. */
  record Done() implements Response {}

  /** A statement that would change rows has only been checked, as the session runs nothing. */
  record Skipped() implements Response {}

  /**
   * A query's plan.
   *
   * @param result its rows; null if it was only planned
   */
  record Answer(Plan plan, @Nullable QueryResult result) implements Response {}

  /** A query's plan, which is run when its rows are read. */
  record Streamed(Plan plan, RowStream rows) implements Response {}

  /** A query's plan, and what each operator did when it was run. */
  record Analyzed(Plan plan, Profile profile) implements Response {}
}
