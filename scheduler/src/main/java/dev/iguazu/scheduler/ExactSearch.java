package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import dev.iguazu.memo.JoinGroups;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.ExhaustiveJoinOrder;
import dev.iguazu.xforms.joinsearch.ExactSpace;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinStage;
import dev.iguazu.xforms.rule.JoinOrder;
import java.util.concurrent.atomic.LongAdder;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The exhaustive stage of a join graph. It first has every connected set made a group, and then has
 * the groups costed in waves of equal size, as each depends only on smaller ones.
 */
final class ExactSearch extends Job {

  /** With fewer sets, handing the search to the actors would take longer than finishing it. */
  private static final long FEWEST_SETS_TO_SHARE = 1_500;

  /** Makes a costing job worth some tens of microseconds. */
  private static final long FEWEST_PAIRS_PER_JOB = 4096;

  // A large wave has enough jobs for many cores even if each is larger, up to about one turn.
  private static final long JOBS_PER_WAVE = 256;
  private static final long MOST_PAIRS_PER_JOB = 16_384;

  private final JoinSpace space;
  private final ExactSpace exact;
  private final int rule;
  private final long countedSets;
  private final GroupsBySize found;
  private final LongAdder pairsCosted = new LongAdder();
  private @Nullable JoinStage stage;
  private int size = 1;
  private boolean isComplete;

  private ExactSearch(JoinSpace space, ExactSpace exact, int rule, long countedSets, int workers) {
    this.space = space;
    this.exact = exact;
    this.rule = rule;
    this.countedSets = countedSets;
    this.found = new GroupsBySize(workers, space.size());
  }

  /** Returns the stage, or null if its rule is disabled or the graph is too large for it. */
  static @Nullable ExactSearch ifWithin(Budget budget, JoinSpace space, Search search) {
    Numbered<ExhaustiveJoinOrder> rule =
        search.options().rules().find(ExhaustiveJoinOrder.class).orElse(null);
    if (rule == null || space.size() > ExactSpace.MOST_RELATIONS) {
      return null;
    }
    ExactSpace exact = rule.rule().enumerate(space);
    long sets =
        count(exact, space.size(), budget, search.options().joinOrder() == JoinOrder.EXHAUSTIVE);
    return sets < 0 ? null : new ExactSearch(space, exact, rule.number(), sets, search.workers());
  }

  /**
   * Returns the sets or -1. Where even a clique would fit, it counts only as far as anything
   * depends on.
   */
  private static long count(ExactSpace exact, int relations, Budget budget, boolean atAnyCost) {
    double subsets = Math.scalb(1.0, relations);
    if (subsets <= budget.sets()
        && (atAnyCost
            || Math.pow(3, relations) / 2 + subsets * Budget.WORK_PER_SET <= budget.exactWork())) {
      return exact.countSets(Math.max(FEWEST_SETS_TO_SHARE, JoinGroups.denseCount(relations)));
    }
    long sets =
        atAnyCost
            ? exact.countSets(budget.sets())
            : exact.count(budget.sets(), budget.exactWork(), Budget.WORK_PER_SET);
    return sets <= budget.sets() ? sets : -1;
  }

  @Override
  Step start(Worker worker) {
    if (countedSets >= FEWEST_SETS_TO_SHARE) {
      worker.search().markBig();
    }
    stage =
        JoinStage.ofAll(
            space, exact, rule, worker.search().options().pruning(), worker.search().workers());
    if (countedSets > 2L * space.size()) {
      space.groups().expect(countedSets);
    }
    await(new ExploreJoinSets(exact, exact.sets(), found), worker);
    return this::costNextWave;
  }

  private Step costNextWave(Worker worker) {
    isComplete = !space.watch().isOutOfTime();
    if (!isComplete || ++size > space.size()) {
      return DONE;
    }
    for (IntArrayList groups : found.ofSize(size)) {
      long pairsOfOne = exact.countPairsOf(groups.getInt(0));
      long pairsPerJob =
          Math.clamp(
              pairsOfOne * groups.size() / JOBS_PER_WAVE, FEWEST_PAIRS_PER_JOB, MOST_PAIRS_PER_JOB);
      int batch = (int) Math.max(1, pairsPerJob / pairsOfOne);
      for (int from = 0; from < groups.size(); from += batch) {
        int to = Math.min(groups.size(), from + batch);
        await(new CostJoinGroups(stage(), groups, from, to, pairsCosted), worker);
      }
    }
    return this::costNextWave;
  }

  /** Whether it finished in time. If not, only some of the smaller groups have their winners. */
  boolean isComplete() {
    return isComplete;
  }

  JoinStage stage() {
    return requireNonNull(stage);
  }

  long groupsCreated() {
    return found.groupsCreated();
  }

  long pairsCosted() {
    return pairsCosted.sum();
  }
}
