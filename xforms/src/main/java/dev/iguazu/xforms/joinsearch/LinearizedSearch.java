package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.costing.RunningJoin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Dynamic programming over a line of items: finds the cheapest bushy tree in which each join covers
 * a range of the line. It visits only ranges that are connected, so a star takes linear time and
 * only a chain or a dense graph cubic time. For one thread.
 */
public final class LinearizedSearch {
  /** What estimating and keeping a range counts for, beside the 1 of pricing a way to split it. */
  private static final int WORK_PER_RANGE = 6;

  private record Range(int start, double rows, double cost, JoinTree tree, RelationSet set) {}

  private final Fragment fragment;

  private final long workPerLine;
  private final RunningJoin prefix;
  private final RunningJoin suffix;
  private final int[] places;
  // For each end, the ranges that can be joined, the shortest first.
  private final Range[][] endingAt;
  // The rest is for the end at hand, by a range's start.
  private final double[] rows;
  private final double[] leastCosts;
  private final @Nullable Range[] bestLefts;
  private final @Nullable Range[] bestRights;
  private final double[] bestPrices;
  private final Reach anyEdge;
  private final Reach keyEdge;
  private final List<Range> found = new ArrayList<>();
  private int[] line = {};
  private int width;
  private int estimatedFrom;
  private long work;

  /**
   * Once a line has taken the given work, the rest of it is searched only in prefixes and in ranges
   * so short that even a chain takes no more than as much again.
   */
  public LinearizedSearch(Fragment fragment, long workPerLine) {
    int size = fragment.size();
    this.fragment = fragment;

    this.workPerLine = workPerLine;
    this.prefix = fragment.space.estimator().newRunningJoin();
    this.suffix = fragment.space.estimator().newRunningJoin();
    this.places = new int[size];
    this.endingAt = new Range[size][];
    this.rows = new double[size];
    this.leastCosts = new double[size];
    this.bestLefts = new Range[size];
    this.bestRights = new Range[size];
    this.bestPrices = new double[size];
    this.anyEdge = new Reach(size);
    this.keyEdge = new Reach(size);
    Arrays.fill(leastCosts, Double.POSITIVE_INFINITY);
  }

  /** Counts the steps so far, each about as long as costing a pair in exact search. */
  public long work() {
    return work;
  }

  /** Returns the best tree over an order of all the items, or null if it has none or time is up. */
  public @Nullable JoinTree bestOver(int[] order) {
    line = order;
    for (int place = 0; place < line.length; place++) {
      places[line[place]] = place;
    }
    prefix.clear();
    long limit = work + workPerLine;
    for (int end = 0; end < line.length; end++) {
      fragment.space.watch().check();
      if (fragment.space.watch().isOutOfTime()) {
        return null;
      }
      width = work < limit ? line.length : (int) Math.sqrt((double) workPerLine / line.length);
      prefix.add(fragment.parts[line[end]]);
      rows[0] = prefix.rows();
      findRangesEndingAt(end);
    }
    Range[] last = endingAt[line.length - 1];
    return last[last.length - 1].start == 0 ? last[last.length - 1].tree : null;
  }

  /** A range is final once all shorter ones with its end have been tried as its right side. */
  private void findRangesEndingAt(int end) {
    suffix.clear();
    anyEdge.clear();
    keyEdge.clear();
    found.clear();
    estimatedFrom = end + 1;
    for (int start = end; start >= Math.min(end, estimatedFrom) && start > 0; start--) {
      for (int edge : fragment.edges[line[start]]) {
        anyEdge.add(places[JoinEdges.neighbour(edge)]);
        if (JoinEdges.hasKey(edge)) {
          keyEdge.add(places[JoinEdges.neighbour(edge)]);
        }
      }
      work += 2 + fragment.edges[line[start]].length / 2;
      Range right = finish(start, end);
      if (right != null) {
        extend(right, end);
      }
    }
    finish(0, end);
    endingAt[end] = found.toArray(new Range[0]);
  }

  private @Nullable Range finish(int start, int end) {
    Range left = bestLefts[start];
    Range right = bestRights[start];
    JoinTree tree;
    RelationSet set;
    if (start == end) {
      tree = fragment.items[line[end]];
      set = fragment.sets[line[end]];
    } else if (left != null && right != null) {
      tree = new JoinTree(left.tree, right.tree, rows[start], bestPrices[start]);
      set = fragment.union(left.set, right.set);
      bestLefts[start] = null;
      leastCosts[start] = Double.POSITIVE_INFINITY;
    } else {
      return null;
    }
    work += WORK_PER_RANGE;
    found.add(new Range(start, tree.rows, tree.cost(), tree, set));
    return found.getLast();
  }

  /** Tries a range as the right side of each range that ends just before it. */
  private void extend(Range right, int end) {
    Range[] lefts = endingAt[right.start - 1];
    int longest = lefts.length - (lefts[lefts.length - 1].start == 0 ? 2 : 1);
    int lowest = longest < 0 ? right.start : Math.max(lefts[longest].start, end - width + 1);
    int nearest = anyEdge.nearestBelow(right.start, lowest);
    int nearestKey = keyEdge.nearestBelow(right.start, lowest);
    work += lefts.length;
    for (Range left : lefts) {
      int start = left.start;
      double inputs = left.cost + right.cost;
      if (start <= nearest
          && (start >= lowest || start == 0)
          && inputs < leastCosts[start]
          && fragment.admits(left.set, right.set)) {
        double price =
            fragment.price(
                left.tree, left.set, right.tree, right.set, rowsFrom(start), start <= nearestKey);
        if (inputs + price < leastCosts[start]) {
          leastCosts[start] = inputs + price;
          bestPrices[start] = price;
          bestLefts[start] = left;
          bestRights[start] = right;
        }
      }
    }
  }

  private double rowsFrom(int start) {
    while (start > 0 && estimatedFrom > start) {
      suffix.add(fragment.parts[line[--estimatedFrom]]);
      rows[estimatedFrom] = suffix.rows();
    }
    return rows[start];
  }

  /** The places that the edges of a range lead to. */
  private static final class Reach {
    private final int[] marks;
    private int mark;
    private int least;

    Reach(int size) {
      marks = new int[size];
    }

    void clear() {
      mark++;
      least = Integer.MAX_VALUE;
    }

    void add(int place) {
      marks[place] = mark;
      least = Math.min(least, place);
    }

    /** Returns the last place before a limit: 0 for any below {@code lowest}, and -1 for none. */
    int nearestBelow(int limit, int lowest) {
      if (least >= limit) {
        return -1;
      }
      for (int place = limit - 1; place >= lowest; place--) {
        if (marks[place] == mark) {
          return place;
        }
      }
      return 0;
    }
  }
}
