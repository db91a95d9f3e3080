package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.Degrees;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Estimates how some columns match where only their most frequent values are known, as from another
 * engine's statistics. A value that is frequent in several of them can make most of a join.
 */
final class FrequentOverlap {
  private FrequentOverlap() {}

  /** Returns the share of all combinations of their rows that agree. Each column has degrees. */
  static double shareOf(List<ColumnEstimate> columns) {
    List<Degrees> all = Lists.map(columns, column -> requireNonNull(column.key()).degrees());
    return all.getFirst().derive(all, Double.class, () -> share(columns, all));
  }

  private static double share(List<ColumnEstimate> columns, List<Degrees> all) {
    long[] listed =
        all.stream()
            .flatMapToLong(degrees -> IntStream.range(0, degrees.size()).mapToLong(degrees::value))
            .distinct()
            .toArray();
    double[] shares = new double[listed.length];
    Arrays.fill(shares, 1);
    double shareOfOther = 1;
    double otherValues = Double.POSITIVE_INFINITY;
    for (int i = 0; i < all.size(); i++) {
      ColumnEstimate column = columns.get(i);
      Degrees degrees = all.get(i);
      double rows = requireNonNull(column.key()).tableRows();
      double listedShare =
          (double) IntStream.range(0, degrees.size()).mapToLong(degrees::count).sum() / rows;
      double unlisted =
          Math.max(1 / rows, 1 - column.nullFraction() - listedShare)
              / Math.max(1, column.distinct() - degrees.size());
      for (int value = 0; value < listed.length; value++) {
        long count = degrees.countOf(listed[value]);
        shares[value] *= count > 0 ? (double) count / rows : unlisted;
      }
      shareOfOther *= unlisted;
      otherValues = Math.min(otherValues, column.distinct() - degrees.size());
    }
    return DoubleStream.of(shares).sum() + Math.max(0, otherValues) * shareOfOther;
  }
}
