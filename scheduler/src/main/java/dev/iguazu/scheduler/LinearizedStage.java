package dev.iguazu.scheduler;

import dev.iguazu.xforms.join.LinearizedJoinOrder;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.joinsearch.LinearizedSearch;
import dev.iguazu.xforms.joinsearch.RankOrders;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches over the rank orders of a whole graph. The first shows what one takes, and then as many
 * others are tried at once as the budget allows.
 */
final class LinearizedStage extends HeuristicStage {
  private final RankOrders orders;
  private final List<Integer> starts;
  private final @Nullable JoinTree[] found;

  LinearizedStage(LinearizedJoinOrder rule, JoinSpace space, JoinTree best, long budget) {
    super(space, best, budget);
    this.orders = rule.linearize(space.whole());
    this.starts = orders.starts();
    this.found = new JoinTree[starts.size()];
  }

  @Override
  Step start(Worker worker) {
    fork(() -> search(0, 1), worker);
    return this::tryOtherStarts;
  }

  private Step tryOtherStarts(Worker worker) {
    long each = Math.max(1, work());
    int count = (int) Math.min(starts.size(), budget / each);
    int batch = (int) Math.max(1, WORK_PER_JOB / each);
    expect(count * each, worker);
    for (int from = 1; from < count; from += batch) {
      int first = from;
      fork(() -> search(first, Math.min(count, first + batch)), worker);
    }
    return this::chooseBest;
  }

  private Step chooseBest(Worker worker) {
    for (JoinTree tree : found) {
      best = best.orBetter(tree);
    }
    return DONE;
  }

  private long search(int from, int to) {
    // At this width even a chain, whose every range is connected, stays within the budget.
    int width = (int) Math.min(space.size(), Math.sqrt((double) budget / space.size()));
    LinearizedSearch search = new LinearizedSearch(space.whole(), width);
    JoinTree cheapest = best;
    for (int i = from; i < to; i++) {
      cheapest = cheapest.orBetter(search.bestOver(orders.from(starts.get(i))));
    }
    found[from] = cheapest;
    return search.work();
  }
}
