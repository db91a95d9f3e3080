package dev.iguazu.algebra.statistics;

import org.jspecify.annotations.Nullable;

/**
 * What is known about a column. Null means unknown.
 *
 * @param distinct the number of different values, NULL not counted
 * @param min the least value: a number of any class, a boxed value of the column's type, or text
 *     that converts to one, as a file spells a date
 * @param max the greatest value, likewise
 */
public record ColumnStatistics(
    @Nullable Double distinct,
    @Nullable Double nullFraction,
    @Nullable Object min,
    @Nullable Object max) {
  public static final ColumnStatistics UNKNOWN = new ColumnStatistics(null, null, null, null);
}
