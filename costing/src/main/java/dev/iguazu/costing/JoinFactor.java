package dev.iguazu.costing;

/** What a join's rows are multiplied by as the relations that a condition reads come together. */
sealed interface JoinFactor {
  /** Returns the number of relations, which it knows by their rank from 0. */
  int size();

  /**
   * Returns the factor of joining two sets, given how many of its relations each has and their
   * least rank.
   */
  double between(int count, int least, int otherCount, int otherLeast);

  /** A condition, which applies once all its relations are there. */
  record Share(int size, double share) implements JoinFactor {
    @Override
    public double between(int count, int least, int otherCount, int otherLeast) {
      return count + otherCount == size ? share : 1;
    }
  }

  /**
   * Equal columns, ranked by their number of values. Each but the one with the fewest divides by
   * its own number, and the others are taken to contain its values. That counts no implied equality
   * twice.
   */
  final class Equality implements JoinFactor {
    private final double[] matchShares;
    private final double[] notNullShares;

    Equality(double[] matchShares, double[] notNullShares) {
      this.matchShares = matchShares;
      this.notNullShares = notNullShares;
    }

    @Override
    public int size() {
      return matchShares.length;
    }

    @Override
    public double between(int count, int least, int otherCount, int otherLeast) {
      return matchShares[Math.max(least, otherLeast)]
          * (count == 1 ? notNullShares[least] : 1)
          * (otherCount == 1 ? notNullShares[otherLeast] : 1);
    }
  }
}
