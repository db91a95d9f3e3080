package dev.iguazu.algebra.statistics;

import org.jspecify.annotations.Nullable;

/**
 * What the optimizer expects of a column.
 *
 * @param distinct the size of the domain that its values are drawn from. Filters on other columns
 *     leave it alone, as they thin the rows without making a match in a join more likely
 * @param min the least value as a number, with dates and timestamps in days; NaN if unknown
 * @param max the greatest value, likewise
 * @param tableRows the rows of the table that its values come from; infinite if they come from none
 * @param key what is known of a column that comes straight from a scan, with all its values
 */
public record ColumnEstimate(
    double distinct,
    double nullFraction,
    double min,
    double max,
    double tableRows,
    @Nullable JoinKey key) {
  public ColumnEstimate {
    distinct = Math.max(1, distinct);
  }

  public ColumnEstimate(double distinct, double nullFraction, double min, double max) {
    this(distinct, nullFraction, min, max, Double.POSITIVE_INFINITY, null);
  }

  public ColumnEstimate asKey(@Nullable JoinKey other) {
    return new ColumnEstimate(distinct, nullFraction, min, max, tableRows, other);
  }

  /** Returns the estimate of a column that has no NULLs and no known range. */
  public static ColumnEstimate ofDistinct(double distinct) {
    return new ColumnEstimate(distinct, 0, Double.NaN, Double.NaN);
  }

  public boolean isNearlyUnique() {
    return 1.5 * distinct > tableRows * (1 - nullFraction);
  }

  public boolean hasRange() {
    return Double.isFinite(max - min);
  }

  /** Returns the estimate once NULLs are gone and at most so many values are left. */
  public ColumnEstimate restrictedTo(double values) {
    return new ColumnEstimate(Math.min(distinct, values), 0, min, max, tableRows, null);
  }

  /** Returns the estimate for the rows of two columns, whose values are taken to overlap. */
  public ColumnEstimate together(ColumnEstimate other) {
    // Constants that tell branches apart are the exception.
    double values = other.distinct == 1 ? distinct + 1 : Math.max(distinct, other.distinct);
    return new ColumnEstimate(
        values,
        (nullFraction + other.nullFraction) / 2,
        Math.min(min, other.min),
        Math.max(max, other.max));
  }
}
