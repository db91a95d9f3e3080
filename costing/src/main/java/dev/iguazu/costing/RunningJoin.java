package dev.iguazu.costing;

import dev.iguazu.algebra.join.RelationSet;
import java.util.Arrays;

/**
 * Estimates a join as it grows, each step in time that depends only on what is added. For one
 * thread at a time.
 */
public final class RunningJoin {
  private final JoinEstimator graph;
  private final JoinFactor[] factors;
  private final int[] counts;
  private final int[] states;
  private final int[] touched;
  private int touchedCount;
  // As in JoinPart.
  private long product;
  private long fanOut;
  private int first = Integer.MAX_VALUE;
  private boolean isAnchored;
  private long bits;

  RunningJoin(JoinEstimator graph, JoinFactor[] factors) {
    this.graph = graph;
    this.factors = factors;
    this.counts = new int[factors.length];
    this.states = new int[factors.length];
    this.touched = new int[factors.length];
  }

  /** Starts again, with a set of two or more relations. */
  public double rowsOf(RelationSet set) {
    clear();
    for (int relation = set.first(); relation >= 0; relation = set.after(relation)) {
      add(graph.partOf(relation));
    }
    return graph.givenRowsOr(set, rows());
  }

  public void clear() {
    while (touchedCount > 0) {
      counts[touched[--touchedCount]] = 0;
    }
    product = 0;
    fanOut = 0;
    first = Integer.MAX_VALUE;
    isAnchored = false;
    bits = 0;
  }

  public void add(JoinPart part) {
    product = productWith(part);
    fanOut += part.fanOut;
    first = Math.min(first, part.first);
    isAnchored |= part.isAnchored();
    bits |= part.bits;
    for (int i = 0; i < part.open.length; i += 3) {
      int factor = part.open[i];
      if (counts[factor] == 0) {
        touched[touchedCount++] = factor;
        states[factor] = part.open[i + 2];
      } else {
        states[factor] = factors[factor].stateOfBoth(states[factor], part.open[i + 2]);
      }
      counts[factor] += part.open[i + 1];
    }
  }

  /** Estimates the join so far, which has two or more relations. */
  public double rows() {
    return graph.givenRowsOr(
        bits, Estimator.plausible(graph.rows(product, fanOut, first, isAnchored)));
  }

  /** Estimates the join with one more part, without adding that. It may be less than one row. */
  public double rowsWith(JoinPart part) {
    double rows =
        graph.rows(
            productWith(part),
            fanOut + part.fanOut,
            Math.min(first, part.first),
            isAnchored || part.isAnchored());
    return graph.givenRowsOr(bits | part.bits, Math.min(rows, Estimator.MOST_ROWS));
  }

  long logarithm() {
    return product;
  }

  /** Returns the join so far as a part. */
  public JoinPart asPart() {
    int[] open = new int[3 * touchedCount];
    int length = 0;
    for (int i = 0; i < touchedCount; i++) {
      int factor = touched[i];
      if (counts[factor] < factors[factor].relations().length) {
        open[length++] = factor;
        open[length++] = counts[factor];
        open[length++] = states[factor];
      }
    }
    return new JoinPart(product, fanOut, first, isAnchored, bits, Arrays.copyOf(open, length));
  }

  private long productWith(JoinPart part) {
    long joined = product + part.product;
    for (int i = 0; i < part.open.length; i += 3) {
      int factor = part.open[i];
      if (counts[factor] > 0) {
        joined +=
            factors[factor].between(
                counts[factor], states[factor], part.open[i + 1], part.open[i + 2]);
      }
    }
    return joined;
  }
}
