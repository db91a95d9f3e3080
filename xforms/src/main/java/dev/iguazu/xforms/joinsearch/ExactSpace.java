package dev.iguazu.xforms.joinsearch;

import dev.iguazu.costing.SubsetWalk;
import dev.iguazu.memo.Allocator;
import dev.iguazu.memo.JoinGroups;

/**
 * All the connected sets and pairs of a graph of at most 64 relations. Pairs are derived whenever
 * they are needed and never stored, as a clique of 18 has 193 million.
 */
public final class ExactSpace implements Alternatives {
  public static final int MOST_RELATIONS = Long.SIZE;

  private final JoinSpace space;
  private final JoinGroups groups;
  private final long[] neighbours;
  private final Cuts cuts;

  public ExactSpace(JoinSpace space) {
    this.space = space;
    this.groups = space.groups();
    this.neighbours = space.edges().asBits();
    this.cuts = new Cuts(neighbours);
  }

  public ConnectedSets sets() {
    return new ConnectedSets(neighbours);
  }

  /** Counts the connected sets, but stops once past the limit. */
  public long countSets(long limit) {
    ConnectedSets sets = sets();
    long count = 0;
    while (count <= limit && sets.next() != 0) {
      count++;
    }
    return count;
  }

  /**
   * Counts the connected sets, or returns -1 as soon as there are too many, or too much work: one
   * for each pair and the given amount for each set.
   */
  public long count(long mostSets, long mostWork, int workPerSet) {
    long limit = workPerSet == 0 ? mostSets : Math.min(mostSets, mostWork / workPerSet);
    // Sets are far quicker to count, and no set has more pairs than there are sets.
    long count = countSets(limit);
    long work = count * workPerSet;
    ConnectedSets sets = sets();
    for (long set = sets.next();
        set != 0 && count <= limit && work <= mostWork;
        set = sets.next()) {
      work += cuts.count(set);
    }
    return count <= limit && work <= mostWork ? count : -1;
  }

  /** Returns the group of a set of two or more relations, which is created if it is new. */
  public int addGroup(long set, SubsetWalk estimates, Allocator allocator) {
    return groups.intern(set, estimates.rowsOf(set), allocator);
  }

  public SubsetWalk newEstimates() {
    return space.estimator().newSubsetWalk();
  }

  /** Counts the pairs of one group. */
  public long countPairsOf(int group) {
    return cuts.count(groups.bits(group));
  }

  @Override
  public void list(int group, LongList pairs) {
    long set = groups.bits(group);
    pairs.size = 0;
    cuts.list(set, pairs);
    groups.pairCuts(set, pairs.values, pairs.size);
  }

  @Override
  public boolean allHaveKeys() {
    return space.edges().allHaveKeys();
  }
}
