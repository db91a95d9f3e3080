package dev.iguazu.algebra.statistics;

import org.jspecify.annotations.Nullable;

/**
 * What is known about a column. Null means unknown.
 *
 * @param distinct the number of different values, NULL not counted
 * @param min the least value: a number of any class, a boxed value of the column's type, or text
 *     that converts to one, as a file spells a date
 * @param max the greatest value, likewise
 * @param sortedness the share of the rows, as they are stored, that are no less than the one before
 */
public record ColumnStatistics(
    @Nullable Double distinct,
    @Nullable Double nullFraction,
    @Nullable Object min,
    @Nullable Object max,
    @Nullable Double sortedness,
    @Nullable ColumnValues values) {
  public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, null, null);

  public ColumnStatistics(
      @Nullable Double distinct,
      @Nullable Double nullFraction,
      @Nullable Object min,
      @Nullable Object max) {
    this(distinct, nullFraction, min, max, null, null);
  }

  /** Returns only counts and shares, which give away no value of the data. */
  public ColumnStatistics withoutValues() {
    return new ColumnStatistics(distinct, nullFraction, null, null, sortedness, null);
  }
}
