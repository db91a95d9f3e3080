package dev.iguazu.scheduler;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.PlanningException;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.RuleSet.Numbered;
import dev.iguazu.xforms.join.ExhaustiveJoinOrder;
import dev.iguazu.xforms.joinsearch.ExactSpace;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinStage;
import java.util.Locale;
import java.util.concurrent.atomic.LongAdder;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The exhaustive stage of a join graph. It first has every connected set made a group, and then has
 * the groups costed in waves of equal size, as each depends only on smaller ones.
 */
final class ExactSearch extends Job {
  /** What {@link JoinOrder#EXHAUSTIVE} takes on: about a gigabyte of groups. */
  private static final long MOST_SETS = 20_000_000;

  // What JoinOrder.ADAPTIVE takes on: a few hundredths of a second.
  private static final long ADAPTIVE_SETS = 150_000;
  private static final long ADAPTIVE_PAIRS = 2_000_000;

  /** With fewer sets, handing the search to the actors would take longer than finishing it. */
  private static final long FEWEST_SETS_TO_SHARE = 1_500;

  /** Makes a costing job worth some tens of microseconds. */
  private static final int PAIRS_PER_JOB = 4096;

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

  /** Returns the stage if the options ask for it. That depends on counts, never on time. */
  static @Nullable ExactSearch ifWanted(JoinSpace space, Search search) {
    JoinOrder order = search.options().joinOrder();
    Numbered<ExhaustiveJoinOrder> rule =
        search.options().rules().find(ExhaustiveJoinOrder.class).orElse(null);
    if (rule == null || order == JoinOrder.GREEDY || order == JoinOrder.QUERY) {
      return null;
    }
    boolean demanded = order == JoinOrder.EXHAUSTIVE;
    if (space.size() <= ExactSpace.MOST_RELATIONS) {
      ExactSpace exact = rule.rule().enumerate(space);
      long limit = demanded ? MOST_SETS : ADAPTIVE_SETS;
      long sets = exact.countSets(countingLimit(space.size(), limit));
      if (sets <= limit && (demanded || hasFewPairs(exact, space.size()))) {
        return new ExactSearch(space, exact, rule.number(), sets, search.workers());
      }
    }
    if (demanded) {
      throw new PlanningException(
          String.format(
              Locale.ROOT,
              "a join of %d tables is too large for exhaustive search, which takes at most %d tables"
                  + " and %,d connected sets of them; use the adaptive join order",
              space.size(),
              ExactSpace.MOST_RELATIONS,
              MOST_SETS));
    }
    return null;
  }

  /**
   * Where even all subsets would be within the limit, counts only as far as anything depends on.
   */
  private static long countingLimit(int relations, long limit) {
    boolean surelyFits = relations < Integer.SIZE && 1L << relations <= limit;
    return surelyFits ? Math.max(FEWEST_SETS_TO_SHARE, JoinGroups.denseCount(relations)) : limit;
  }

  private static boolean hasFewPairs(ExactSpace exact, int relations) {
    double pairsOfClique = Math.pow(3, relations) / 2;
    return pairsOfClique <= ADAPTIVE_PAIRS || exact.countPairs(ADAPTIVE_PAIRS) <= ADAPTIVE_PAIRS;
  }

  @Override
  Step start(Worker worker) {
    if (countedSets >= FEWEST_SETS_TO_SHARE) {
      worker.search().markBig();
    }
    stage = JoinStage.ofAll(space, exact, rule);
    space.groups().expect(countedSets);
    await(new ExploreJoinSets(exact, exact.sets(), found), worker);
    return this::costNextWave;
  }

  private Step costNextWave(Worker worker) {
    isComplete = !space.watch().isOutOfTime();
    if (!isComplete || ++size > space.size()) {
      return DONE;
    }
    for (IntArrayList groups : found.ofSize(size)) {
      int batch = Math.max(1, PAIRS_PER_JOB / exact.countPairsOf(groups.getInt(0)));
      for (int from = 0; from < groups.size(); from += batch) {
        int to = Math.min(groups.size(), from + batch);
        await(new CostJoinGroups(stage(), groups, from, to, pairsCosted), worker);
      }
    }
    return this::costNextWave;
  }

  /** Returns the number of connected sets, or a lower bound if there are many. */
  long countedSets() {
    return countedSets;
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
