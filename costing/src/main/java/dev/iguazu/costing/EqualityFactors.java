package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.JoinKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the factor of a class of equal columns, from as much as is known of them. */
final class EqualityFactors {
  /** A larger class has too many subsets to tabulate. */
  private static final int MOST_TABULATED = 8;

  /** A filter that leaves no more rows of a table has named them. */
  private static final double MOST_NAMED = 30;

  /** A column, and the rows that the filters leave of its relation. */
  record Member(int relation, ColumnEstimate column, double rows) {
    /** Rows that a query names are taken to be among those that others refer to. */
    boolean isNamed() {
      return column.key() == null
          && column.isNearlyUnique()
          && rows <= MOST_NAMED
          && 2 * rows < column.distinct();
    }

    double values() {
      return isNamed() ? rows : column.distinct();
    }
  }

  private EqualityFactors() {}

  static JoinFactor of(List<Member> unranked) {
    List<Member> members = new ArrayList<>(unranked);
    members.sort((a, b) -> Double.compare(a.values(), b.values()));
    int[] relations = new int[members.size()];
    long[] matchShares = new long[relations.length];
    long[] notNullShares = new long[relations.length];
    int keys = 0;
    for (int rank = 0; rank < relations.length; rank++) {
      Member member = members.get(rank);
      relations[rank] = member.relation;
      // The column with the fewest values never divides.
      matchShares[rank] = rank == 0 ? 0 : -Logarithms.of(member.values());
      notNullShares[rank] = Logarithms.of(1 - member.column.nullFraction());
      keys |= rank < MOST_TABULATED && member.column.key() != null ? 1 << rank : 0;
    }
    JoinFactor.Equality uniform = new JoinFactor.Equality(relations, matchShares, notNullShares);
    return relations.length > MOST_TABULATED || Integer.bitCount(keys) < 2
        ? uniform
        : tabulated(uniform, members, keys);
  }

  /**
   * Corrects the uniform share of each subset by what the degrees say of those of its columns that
   * have them.
   */
  private static JoinFactor tabulated(JoinFactor.Equality uniform, List<Member> members, int keys) {
    long[] shares = new long[1 << members.size()];
    for (int subset = 1; subset < shares.length; subset++) {
      int rest = subset & (subset - 1);
      shares[subset] =
          rest == 0
              ? 0
              : shares[rest]
                  + uniform.between(
                      Integer.bitCount(rest),
                      Integer.numberOfTrailingZeros(rest),
                      1,
                      Integer.numberOfTrailingZeros(subset));
    }
    FilterLifts lifts = new FilterLifts(Lists.map(members, Member::column));
    long[] corrections = new long[shares.length];
    for (int subset = keys; subset != 0; subset = (subset - 1) & keys) {
      if (Integer.bitCount(subset) > 1) {
        corrections[subset] =
            Logarithms.of(overlapOf(members, subset)) - shares[subset] + lifts.of(subset);
      }
    }
    Arrays.setAll(shares, subset -> shares[subset] + corrections[subset & keys]);
    return new JoinFactor.Table(uniform.relations(), shares);
  }

  private static double overlapOf(List<Member> members, int subset) {
    List<ColumnEstimate> columns = new ArrayList<>(Integer.bitCount(subset));
    for (int rest = subset; rest != 0; rest &= rest - 1) {
      columns.add(members.get(Integer.numberOfTrailingZeros(rest)).column);
    }
    List<JoinKey> keys = Lists.map(columns, column -> requireNonNull(column.key()));
    return Lists.any(keys, key -> key.degrees().rate() == 0)
        ? FrequentOverlap.shareOf(columns)
        : KeyOverlap.shareOf(keys);
  }
}
