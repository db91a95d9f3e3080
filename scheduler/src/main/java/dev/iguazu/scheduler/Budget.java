package dev.iguazu.scheduler;

/**
 * What the search of one join graph may take. It counts work and never time, so that the plan is
 * the same on every run. A unit of work is costing one pair in exact search, some 15 ns.
 *
 * @param exactWork the most that an exhaustive stage may take
 * @param heuristicWork the most that each of the two heuristic stages may take
 * @param sets the most groups that fit the memory limit
 */
record Budget(long exactWork, long heuristicWork, long sets) {
  /** What making a group of a connected set counts for. */
  static final int WORK_PER_SET = 8;

  /** A group's record, its slots in the index and its place in a list, with room to grow. */
  private static final int BYTES_PER_SET = 80;

  // For each relation, so that planning time stays in proportion to the size of the query.
  private static final double LEAST_WORK = 4_000;
  private static final double MOST_WORK = 20_000;

  /** Under the default cost model, planning then takes a few percent of the time to execute. */
  private static final double WORK_PER_COST = 1e-3;

  /** Heuristics gain little from more than this, where an exact search gains certainty. */
  private static final double MOST_HEURISTIC_WORK = 70_000;

  private static final double MOST_HEURISTIC_WORK_PER_RELATION = 500;

  /**
   * Returns the budget for a graph whose first plan has a given cost: the more at stake, the more
   * effort.
   */
  static Budget of(SearchOptions options, int relations, double cost) {
    double work = Math.clamp(cost * WORK_PER_COST, LEAST_WORK * relations, MOST_WORK * relations);
    double heuristic =
        Math.min(work, MOST_HEURISTIC_WORK + MOST_HEURISTIC_WORK_PER_RELATION * relations);
    return new Budget(
        (long) (options.effort() * work),
        (long) (options.effort() * heuristic),
        options.searchMemoryLimit() / BYTES_PER_SET);
  }
}
