package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.JoinKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What the filters on the tables of some equal columns multiply their join by, beyond their own
 * shares.
 */
final class FilterLifts {
  private final List<ColumnEstimate> columns;
  // By the rank of the filtered column, above a bit for each of its partners.
  private final Map<Integer, Long> known = new HashMap<>();

  FilterLifts(List<ColumnEstimate> columns) {
    this.columns = columns;
  }

  /** Takes a bit for each column, all of which have degrees, and returns a logarithm. */
  long of(int subset) {
    long all = 0;
    for (int rest = subset; rest != 0; rest &= rest - 1) {
      int filtered = Integer.numberOfTrailingZeros(rest);
      if (keyAt(filtered).passing() != null) {
        all += lift(filtered, strongestTwo(filtered, subset & ~(1 << filtered)));
      }
    }
    return all;
  }

  /** A sample says too little of the product of more counts. */
  private int strongestTwo(int filtered, int partners) {
    int left = partners;
    while (Integer.bitCount(left) > 2) {
      int weakest = Integer.lowestOneBit(left);
      for (int rest = left; rest != 0; rest &= rest - 1) {
        int partner = Integer.lowestOneBit(rest);
        weakest =
            Math.abs(lift(filtered, partner)) < Math.abs(lift(filtered, weakest))
                ? partner
                : weakest;
      }
      left &= ~weakest;
    }
    return left;
  }

  private long lift(int filtered, int partners) {
    return known.computeIfAbsent(
        filtered << columns.size() | partners,
        unused -> {
          List<Degrees> others = new ArrayList<>(2);
          for (int rest = partners; rest != 0; rest &= rest - 1) {
            others.add(keyAt(Integer.numberOfTrailingZeros(rest)).degrees());
          }
          return Logarithms.of(Partners.lift(keyAt(filtered), others));
        });
  }

  private JoinKey keyAt(int rank) {
    return requireNonNull(columns.get(rank).key());
  }
}
