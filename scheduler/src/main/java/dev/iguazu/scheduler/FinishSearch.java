package dev.iguazu.scheduler;

import dev.iguazu.memo.goal.Goal;

/** The first job of a search, and its last: waits for the query's goal. */
final class FinishSearch extends Job {
  private final Goal goal;

  FinishSearch(Goal goal) {
    this.goal = goal;
  }

  @Override
  Step start(Worker worker) {
    await(worker.search().optimize(goal), worker);
    return this::finish;
  }

  private Step finish(Worker worker) {
    worker.search().finish();
    return DONE;
  }
}
