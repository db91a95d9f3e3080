package dev.iguazu.xforms.joinsearch;

import org.jspecify.annotations.Nullable;

/**
 * Walks over the connected sets of a graph of at most 64 relations, each exactly once, and can hand
 * part of the walk to another thread.
 *
 * <p>A set grows by one neighbour at a time, and a neighbour that has had its turn is barred from
 * all that grows from the later ones. Taking the highest first makes the parts of a split differ in
 * their high bits, so that two threads rarely write to the same cache line of the group index.
 */
public final class ConnectedSets {
  private final long[] neighbours;
  // A stack of sets, each with the relations that it has yet to take and those that it must not.
  private final long[] sets;
  private final long[] candidates;
  private final long[] barred;
  private int depth;

  ConnectedSets(long[] neighbours) {
    this(neighbours, 0, -1L >>> (Long.SIZE - neighbours.length), 0);
  }

  private ConnectedSets(long[] neighbours, long set, long itsCandidates, long itsBarred) {
    this.neighbours = neighbours;
    this.sets = new long[neighbours.length + 1];
    this.candidates = new long[sets.length];
    this.barred = new long[sets.length];
    push(set, itsCandidates, itsBarred);
  }

  /** Returns the next set, or 0 at the end. */
  public long next() {
    if (depth == 0) {
      return 0;
    }
    depth--;
    long set = sets[depth];
    long added = Long.highestOneBit(candidates[depth]);
    long others = candidates[depth] ^ added;
    long nowBarred = barred[depth] | added;
    push(set, others, nowBarred);
    long reachable = neighbours[Long.numberOfTrailingZeros(added)] | (set == 0 ? 0 : others);
    push(set | added, reachable & ~nowBarred, nowBarred);
    return set | added;
  }

  /**
   * Gives away the oldest, and so usually the largest, part of the rest; null if there is only one.
   */
  public @Nullable ConnectedSets split() {
    if (depth < 2) {
      return null;
    }
    ConnectedSets part = new ConnectedSets(neighbours, sets[0], candidates[0], barred[0]);
    depth--;
    System.arraycopy(sets, 1, sets, 0, depth);
    System.arraycopy(candidates, 1, candidates, 0, depth);
    System.arraycopy(barred, 1, barred, 0, depth);
    return part;
  }

  private void push(long set, long itsCandidates, long itsBarred) {
    if (itsCandidates != 0) {
      sets[depth] = set;
      candidates[depth] = itsCandidates;
      barred[depth] = itsBarred;
      depth++;
    }
  }
}
