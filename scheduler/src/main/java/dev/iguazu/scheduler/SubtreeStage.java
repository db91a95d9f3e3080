package dev.iguazu.scheduler;

import dev.iguazu.xforms.join.ImproveJoinSubtrees;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.joinsearch.Subtrees;

/** Improves the pieces of a tree at once, in rounds, until the budget is spent or gains dry up. */
final class SubtreeStage extends HeuristicStage {
  private static final int ROUNDS_PER_BUDGET = 4;
  private static final int MOST_IDLE_ROUNDS = 4;

  /** A round that gains less than this share of the cost is idle. */
  private static final double LEAST_GAIN = 1e-4;

  private final ImproveJoinSubtrees rule;
  private int round;
  private int idleRounds;

  SubtreeStage(ImproveJoinSubtrees rule, JoinSpace space, JoinTree best, long budget) {
    super(space, best, budget);
    this.rule = rule;
  }

  @Override
  Step start(Worker worker) {
    // A round that forks nothing leads straight to the next, within one job.
    space.watch().check();
    if (work() >= budget
        || idleRounds >= MOST_IDLE_ROUNDS * worker.search().options().effort()
        || best.cost() == 0
        || space.watch().isOutOfTime()) {
      return DONE;
    }
    Subtrees subtrees = rule.cut(best, round);
    long seed = round++;
    for (Subtrees.Piece piece : subtrees.pieces()) {
      long share = (long) (piece.cost() / best.cost() * budget / ROUNDS_PER_BUDGET);
      // Setting a piece up takes time in proportion to the whole graph.
      if (share > space.size()) {
        fork(() -> piece.improve(space, share, seed), worker);
      }
    }
    return next -> {
      JoinTree assembled = subtrees.assemble();
      idleRounds = assembled.cost() < best.cost() * (1 - LEAST_GAIN) ? 0 : idleRounds + 1;
      best = best.orBetter(assembled);
      return this::start;
    };
  }
}
