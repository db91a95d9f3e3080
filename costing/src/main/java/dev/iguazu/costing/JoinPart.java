package dev.iguazu.costing;

/**
 * Some relations of a join, with all that it takes to estimate their join with others. Immutable.
 */
public final class JoinPart {
  /** The logarithm of their rows under the graph's conditions. */
  final long product;

  /** The logarithm of their rows without those. An attached relation counts as its fan-out. */
  final long fanOut;

  final int first;
  private final boolean isAnchored;

  /** The set, for looking up given counts. It is negative if it has a relation from 63 up. */
  final long bits;

  /** Three numbers for each factor that also reads other relations: itself, a count and a state. */
  final int[] open;

  JoinPart(long product, long fanOut, int first, boolean isAnchored, long bits, int[] open) {
    this.product = product;
    this.fanOut = fanOut;
    this.first = first;
    this.isAnchored = isAnchored;
    this.bits = bits;
    this.open = open;
  }

  /** Whether it has a relation of the inner join. */
  public boolean isAnchored() {
    return isAnchored;
  }
}
