package dev.iguazu.costing;

import dev.iguazu.algebra.join.RelationSet;
import java.util.Arrays;

/**
 * Estimates a join as it grows, each step in time that depends only on what is added. For one
 * thread at a time.
 */
public final class RunningJoin {
  // Huge and tiny products are carried in two parts, as later factors may bring them back.
  private static final double CARRY = 0x1p300;

  /** Some relations, with all that it takes to estimate their join with others. Immutable. */
  public static final class Part {
    private final double product;
    private final int carried;
    private final double fanOut;
    private final int first;
    private final boolean isAnchored;
    private final long bits;
    // Three numbers for each factor that also reads other relations: itself, a count and a rank.
    private final int[] open;

    private Part(
        double product,
        int carried,
        double fanOut,
        int first,
        boolean isAnchored,
        long bits,
        int[] open) {
      this.product = product;
      this.carried = carried;
      this.fanOut = fanOut;
      this.first = first;
      this.isAnchored = isAnchored;
      this.bits = bits;
      this.open = open;
    }

    /**
     * Makes the part of one relation.
     *
     * @param fanOut its rows, or if it is attached what it multiplies the rows of the others by
     * @param share of the rows that pass the graph's conditions on it alone
     */
    static Part of(int relation, double fanOut, double share, boolean isAnchored, int[] open) {
      return new Part(
          fanOut * share,
          0,
          fanOut,
          relation,
          isAnchored,
          relation < Long.SIZE - 1 ? 1L << relation : Long.MIN_VALUE,
          open);
    }

    /** Whether it has a relation of the inner join. */
    public boolean isAnchored() {
      return isAnchored;
    }
  }

  private final JoinEstimator graph;
  private final JoinFactor[] factors;
  private final int[] counts;
  private final int[] leastRanks;
  private final int[] touched;
  private int touchedCount;
  private double product = 1;
  private int carried;
  private double fanOut = 1;
  private int first = Integer.MAX_VALUE;
  private boolean isAnchored;
  // The set, for looking up given counts. It is negative if it has a relation from 63 up.
  private long bits;

  RunningJoin(JoinEstimator graph, JoinFactor[] factors) {
    this.graph = graph;
    this.factors = factors;
    this.counts = new int[factors.length];
    this.leastRanks = new int[factors.length];
    this.touched = new int[factors.length];
  }

  /**
   * Starts again, with a set of two or more relations. They are taken in a fixed order, so the
   * estimate depends on the set alone, to the last bit.
   */
  public double rowsOf(RelationSet set) {
    clear();
    for (int relation = set.first(); relation >= 0; relation = set.after(relation)) {
      add(graph.partOf(relation));
    }
    return graph.givenRowsOr(set, estimate());
  }

  public void clear() {
    while (touchedCount > 0) {
      counts[touched[--touchedCount]] = 0;
    }
    product = 1;
    carried = 0;
    fanOut = 1;
    first = Integer.MAX_VALUE;
    isAnchored = false;
    bits = 0;
  }

  public void add(Part part) {
    multiplyBy(part);
    for (int i = 0; i < part.open.length; i += 3) {
      int factor = part.open[i];
      if (counts[factor] == 0) {
        touched[touchedCount++] = factor;
        leastRanks[factor] = part.open[i + 2];
      } else {
        leastRanks[factor] = Math.min(leastRanks[factor], part.open[i + 2]);
      }
      counts[factor] += part.open[i + 1];
    }
  }

  /** Estimates the join so far, which has two or more relations. */
  public double rows() {
    return Estimator.plausible(unbounded());
  }

  /** Estimates the join with one more part, without adding that. It may be less than one row. */
  public double rowsWith(Part part) {
    double productBefore = product;
    int carriedBefore = carried;
    double fanOutBefore = fanOut;
    int firstBefore = first;
    boolean wasAnchored = isAnchored;
    long bitsBefore = bits;
    multiplyBy(part);
    double rows = Math.min(unbounded(), Estimator.MOST_ROWS);
    product = productBefore;
    carried = carriedBefore;
    fanOut = fanOutBefore;
    first = firstBefore;
    isAnchored = wasAnchored;
    bits = bitsBefore;
    return rows;
  }

  /** Returns the join so far as a part. */
  public Part asPart() {
    int[] open = new int[3 * touchedCount];
    int length = 0;
    for (int i = 0; i < touchedCount; i++) {
      int factor = touched[i];
      if (counts[factor] < factors[factor].size()) {
        open[length++] = factor;
        open[length++] = counts[factor];
        open[length++] = leastRanks[factor];
      }
    }
    return new Part(product, carried, fanOut, first, isAnchored, bits, Arrays.copyOf(open, length));
  }

  private void multiplyBy(Part part) {
    carried += part.carried;
    fanOut *= part.fanOut;
    first = Math.min(first, part.first);
    isAnchored |= part.isAnchored;
    bits |= part.bits;
    multiplyBy(part.product);
    for (int i = 0; i < part.open.length; i += 3) {
      int factor = part.open[i];
      if (counts[factor] > 0) {
        multiplyBy(
            factors[factor].between(
                counts[factor], leastRanks[factor], part.open[i + 1], part.open[i + 2]));
      }
    }
  }

  private void multiplyBy(double factor) {
    product *= factor;
    if (product > CARRY) {
      product /= CARRY;
      carried++;
    } else if (product < 1 / CARRY && product > 0) {
      product *= CARRY;
      carried--;
    }
  }

  private double unbounded() {
    return graph.hasGivenRows() && bits > 0
        ? graph.givenRowsOr(RelationSet.ofBits(bits), raw())
        : raw();
  }

  private double estimate() {
    return Estimator.plausible(raw());
  }

  /**
   * The graph's conditions do not apply to attached relations alone, of which the first is whole.
   */
  private double raw() {
    if (!isAnchored) {
      return graph.rowsOf(first)
          * (fanOut / Math.max(Double.MIN_NORMAL, graph.partOf(first).fanOut));
    }
    return carried == 0 ? product : Math.scalb(product, carried * Math.getExponent(CARRY));
  }
}
