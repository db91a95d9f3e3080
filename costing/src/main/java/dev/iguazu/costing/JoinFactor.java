package dev.iguazu.costing;

/**
 * What a join's rows are multiplied by as the relations that a condition reads come together. All
 * values are {@link Logarithms}. Of a set of those relations it needs their count and one more
 * number, their <em>state</em>, which unless it says otherwise is their least rank.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
sealed interface JoinFactor {
  /** Returns its relations, by their rank from 0. */
  int[] relations();

  /** Returns the factor of joining two sets, neither of which lacks its relations. */
  long between(int count, int state, int otherCount, int otherState);

  /** Returns the factor of all its relations. */
  default long whole() {
    long all = 0;
    int state = stateOfRank(0);
    for (int rank = 1; rank < relations().length; rank++) {
      all += between(rank, state, 1, stateOfRank(rank));
      state = stateOfBoth(state, stateOfRank(rank));
    }
    return all;
  }

  default int stateOfRank(int rank) {
    return rank;
  }

  default int stateOfBoth(int state, int otherState) {
    return Math.min(state, otherState);
  }

  /** Returns the state of a set of the first 64 relations. */
  default int stateOf(long set) {
    int least = 0;
    while ((set >>> relations()[least] & 1) == 0) {
      least++;
    }
    return least;
  }

  /** A condition, which applies once all its relations are there. */
  record Share(int[] relations, long share) implements JoinFactor {
    @Override
    public long between(int count, int state, int otherCount, int otherState) {
      return count + otherCount == relations.length ? share : 0;
    }
  }

  /**
   * Equal columns, ranked by their number of values. Each but the one with the fewest divides by
   * its own number, and the others are taken to contain its values. That counts no implied equality
   * twice.
   */
  record Equality(int[] relations, long[] matchShares, long[] notNullShares) implements JoinFactor {
    @Override
    public long between(int count, int least, int otherCount, int otherLeast) {
      return matchShares[Math.max(least, otherLeast)]
          + (count == 1 ? notNullShares[least] : 0)
          + (otherCount == 1 ? notNullShares[otherLeast] : 0);
    }
  }

  /** Equal columns with a share for each subset. A state has a bit for each rank. */
  record Table(int[] relations, long[] shares) implements JoinFactor {
    @Override
    public long between(int count, int state, int otherCount, int otherState) {
      return shares[state | otherState] - shares[state] - shares[otherState];
    }

    @Override
    public int stateOfRank(int rank) {
      return 1 << rank;
    }

    @Override
    public int stateOfBoth(int state, int otherState) {
      return state | otherState;
    }

    @Override
    public int stateOf(long set) {
      int state = 0;
      for (int rank = 0; rank < relations.length; rank++) {
        state |= (int) (set >>> relations[rank] & 1) << rank;
      }
      return state;
    }
  }
}
