package dev.iguazu.costing;

/**
 * What a join's rows are multiplied by as the relations that a condition reads come together. All
 * values are {@link Logarithms}.
 */
sealed interface JoinFactor {
  /** Returns its relations, by their rank from 0. */
  int[] relations();

  /**
   * Returns the factor of joining two sets, given how many of its relations each has and their
   * least rank.
   */
  long between(int count, int least, int otherCount, int otherLeast);

  /** A condition, which applies once all its relations are there. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
  record Share(int[] relations, long share) implements JoinFactor {
    @Override
    public long between(int count, int least, int otherCount, int otherLeast) {
      return count + otherCount == relations.length ? share : 0;
    }
  }

  /**
   * Equal columns, ranked by their number of values. Each but the one with the fewest divides by
   * its own number, and the others are taken to contain its values. That counts no implied equality
   * twice.
   */
  @SuppressWarnings("ArrayRecordComponent") // Likewise.
  record Equality(int[] relations, long[] matchShares, long[] notNullShares) implements JoinFactor {
    @Override
    public long between(int count, int least, int otherCount, int otherLeast) {
      return matchShares[Math.max(least, otherLeast)]
          + (count == 1 ? notNullShares[least] : 0)
          + (otherCount == 1 ? notNullShares[otherLeast] : 0);
    }
  }
}
