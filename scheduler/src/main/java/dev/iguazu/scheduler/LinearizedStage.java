package dev.iguazu.scheduler;

import dev.iguazu.xforms.join.LinearizedJoinOrder;
import dev.iguazu.xforms.joinsearch.JoinSpace;
import dev.iguazu.xforms.joinsearch.JoinTree;
import dev.iguazu.xforms.joinsearch.LinearizedSearch;
import dev.iguazu.xforms.joinsearch.RankOrders;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Makes as many rank orders of a whole graph as a part of the budget allows, and searches over the
 * best.
 */
final class LinearizedStage extends HeuristicStage {
  /** The share of the budget for making orders. */
  private static final double SHARE_FOR_ORDERS = 0.4;

  private static final long WAVE_GROWTH = 2;

  private final RankOrders orders;
  private final List<Integer> starts;
  private final RankOrders.Line[] lines;
  private final @Nullable JoinTree[] found;

  LinearizedStage(LinearizedJoinOrder rule, JoinSpace space, JoinTree best, long budget) {
    super(space, best, budget);
    this.orders = rule.linearize(space.whole());
    this.starts = orders.starts();
    this.lines =
        new RankOrders.Line
            [Math.clamp(
                (long) (budget * SHARE_FOR_ORDERS / orders.workPerLine()), 1, starts.size())];
    this.found = new JoinTree[lines.length];
  }

  @Override
  Step start(Worker worker) {
    expect(budget, worker);
    forkInBatches(0, lines.length, orders.workPerLine(), this::makeLines, worker);
    return this::searchBestLine;
  }

  private Step searchBestLine(Worker worker) {
    if (space.watch().isOutOfTime()) {
      return DONE;
    }
    Arrays.sort(lines, Comparator.comparingDouble(RankOrders.Line::cost));
    return searchLines(0, 1, 1, worker);
  }

  /**
   * Lines differ in the work that they take, so they go in growing waves, each sized by the last.
   */
  private Step searchLines(int first, int end, long workOfOne, Worker worker) {
    long before = work();
    forkInBatches(first, end, workOfOne, this::search, worker);
    return next -> {
      for (int line = first; line < end; line++) {
        best = best.orBetter(found[line]);
      }
      long each = Math.max(1, (work() - before) / (end - first));
      long more =
          Math.min(Math.min(lines.length - end, WAVE_GROWTH * end), (budget - work()) / each);
      return more <= 0 || space.watch().isOutOfTime()
          ? DONE
          : searchLines(end, end + (int) more, each, next);
    };
  }

  private void forkInBatches(
      int first, int end, long workOfOne, ToLongBiFunction<Integer, Integer> task, Worker worker) {
    int batch = (int) Math.max(1, WORK_PER_JOB / workOfOne);
    for (int next = first; next < end; next += batch) {
      int from = next;
      fork(() -> task.applyAsLong(from, Math.min(end, from + batch)), worker);
    }
  }

  private long makeLines(int from, int to) {
    for (int i = from; i < to; i++) {
      lines[i] = orders.from(starts.get(i));
    }
    return (to - from) * orders.workPerLine();
  }

  private long search(int from, int to) {
    LinearizedSearch search = new LinearizedSearch(space.whole(), budget / 2);
    JoinTree cheapest = best;
    for (int i = from; i < to; i++) {
      cheapest = cheapest.orBetter(search.bestOver(lines[i].items()));
    }
    found[from] = cheapest;
    return search.work();
  }
}
