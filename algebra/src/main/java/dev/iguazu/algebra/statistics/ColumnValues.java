package dev.iguazu.algebra.statistics;

import dev.iguazu.algebra.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values from a column's data, each boxed as its type asks. Any part may be empty or null.
 *
 * @param common the most common values
 * @param histogram ascending bounds of buckets that each hold as many of the other rows
 * @param sample its values in the table's sampled rows
 */
public record ColumnValues(
    DataType type,
    List<Common> common,
    List<Object> histogram,
    @Nullable Degrees degrees,
    @Nullable Sample sample) {
  /** A value, and the share of all rows that have it. */
  public record Common(Object value, double share) {}

  public ColumnValues {
    common = List.copyOf(common);
    histogram = List.copyOf(histogram);
  }
}
