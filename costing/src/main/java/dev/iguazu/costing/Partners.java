package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.statistics.Degrees;
import dev.iguazu.algebra.statistics.JoinKey;
import dev.iguazu.algebra.statistics.Sample;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * How many partners each sampled row of one table has in a column of another. It shows whether the
 * rows that pass a filter have more than their share, as users of high reputation have of posts.
 */
final class Partners {
  /** A difference of this many squared standard errors is half believed. */
  private static final double DOUBT = 2;

  /**
   * The part of a typical row's partners that a lift starts from on both sides, as few rows may
   * have any.
   */
  private static final double PRIOR = 0.1;

  private final float[] counts;
  private final double mean;
  private final double variance;

  private Partners(float[] counts) {
    this.counts = counts;
    double sum = 0;
    double squares = 0;
    for (double count : counts) {
      sum += count;
      squares += count * count;
    }
    mean = sum / counts.length;
    variance = squares / counts.length - mean * mean;
  }

  /**
   * Returns what a scan's conditions multiply its rows' matches in some other columns at once by.
   */
  static double lift(JoinKey filtered, List<Degrees> others) {
    Sample sample = filtered.sample();
    BitSet passing = filtered.passing();
    if (sample == null || passing == null || passing.isEmpty()) {
      return 1;
    }
    Partners partners =
        others.getFirst().derive(List.of(sample, others), Partners.class, () -> of(sample, others));
    return partners.liftOf(
        passing,
        sample.size() >= filtered.tableRows() && Lists.all(others, other -> other.rate() >= 1));
  }

  private static Partners of(Sample sample, List<Degrees> others) {
    float[] counts = new float[sample.size()];
    Arrays.fill(counts, 1);
    for (Degrees other : others) {
      double guess = guessForUnlisted(sample, other);
      for (int row = 0; row < counts.length; row++) {
        Object value = sample.get(row);
        long listed = value == null ? 0 : other.countOf(Values.toLong(value));
        counts[row] *=
            (float)
                (listed > 0 || value == null || other.covers(Values.toLong(value))
                    ? listed
                    : guess);
      }
    }
    return new Partners(counts);
  }

  /** Takes the mean of the rare values whose counts are known. */
  private static double guessForUnlisted(Sample sample, Degrees other) {
    double sum = 0;
    int known = 0;
    for (int rank = 0; rank < sample.ranks(); rank++) {
      long value = Values.toLong(requireNonNull(sample.get(sample.rowAt(rank))));
      long count = other.covers(value) ? other.countOf(value) : -1;
      if (count >= 0 && other.chanceOf(count) < 1) {
        sum += (double) count;
        known++;
      }
    }
    return known == 0 ? 1 : sum / known;
  }

  private double liftOf(BitSet passing, boolean isExact) {
    if (!(variance > 1e-6 * mean * mean)) {
      return 1;
    }
    double sum = 0;
    int hits = 0;
    for (int row = passing.nextSetBit(0);
        row >= 0 && row < counts.length;
        row = passing.nextSetBit(row + 1)) {
      sum += counts[row];
      hits++;
    }
    double prior = isExact || sum > hits * mean ? mean / 2 : PRIOR * (mean + variance / mean);
    double lift = (sum + prior) / (hits * mean + prior);
    double difference = sum / hits - mean;
    double noise = isExact ? 0 : DOUBT * variance / hits * (1 - (double) hits / counts.length);
    return difference == 0
        ? 1
        : StrictMath.pow(lift, difference * difference / (difference * difference + noise));
  }
}
