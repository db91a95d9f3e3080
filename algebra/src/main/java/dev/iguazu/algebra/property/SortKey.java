package dev.iguazu.algebra.property;

import dev.iguazu.algebra.scalar.Column;

/** One column of an order. */
public record SortKey(Column column, boolean descending, boolean nullsFirst) {
  /** Returns SQL's default direction, in which NULL is the largest value. */
  public static SortKey ascending(Column column) {
    return new SortKey(column, false, false);
  }
}
