package dev.iguazu.costing;

import dev.iguazu.algebra.join.RelationSet;

/**
 * Estimates one set after another of a graph of at most 64 relations, each in time that depends on
 * how it differs from the last. For one thread at a time.
 */
public final class SubsetWalk {
  private final JoinEstimator graph;
  private final JoinFactor[] factors;
  private final long[] members;
  private final long anchors;
  private long current;
  private long product;
  private long fanOut;

  SubsetWalk(JoinEstimator graph, JoinFactor[] factors) {
    this.graph = graph;
    this.factors = factors;
    this.anchors = graph.topology().inner().bits();
    this.members = new long[factors.length];
    for (int factor = 0; factor < factors.length; factor++) {
      for (int relation : factors[factor].relations()) {
        members[factor] |= 1L << relation;
      }
    }
  }

  /** Estimates the join of two or more relations, to the same bit as {@link RunningJoin} does. */
  public double rowsOf(long set) {
    for (long changes = current ^ set; changes != 0; changes &= changes - 1) {
      long changed = Long.lowestOneBit(changes);
      JoinPart part = graph.partOf(Long.numberOfTrailingZeros(changed));
      long sign = (set & changed) != 0 ? 1 : -1;
      product += sign * growth(current & ~changed, part);
      fanOut += sign * part.fanOut;
      current ^= changed;
    }
    double rows =
        Estimator.plausible(
            graph.rows(product, fanOut, Long.numberOfTrailingZeros(set), (set & anchors) != 0));
    return graph.hasGivenRows() ? graph.givenRowsOr(RelationSet.ofBits(set), rows) : rows;
  }

  private long growth(long others, JoinPart relation) {
    long growth = relation.product;
    for (int i = 0; i < relation.open.length; i += 3) {
      long present = members[relation.open[i]] & others;
      if (present != 0) {
        JoinFactor factor = factors[relation.open[i]];

        growth +=
            factor.between(
                Long.bitCount(present), factor.stateOf(present), 1, relation.open[i + 2]);
      }
    }
    return growth;
  }
}
