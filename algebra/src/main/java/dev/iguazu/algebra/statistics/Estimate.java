package dev.iguazu.algebra.statistics;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.scalar.Column;
import java.util.List;
import java.util.Map;

/**
 * What the optimizer expects of a relation.
 *
 * @param keys the relation's keys of several columns, which are not independent of each other
 * @param aliases the tables that it derives from, by which users can give its true row count
 */
public record Estimate(
    double rows,
    Map<Column, ColumnEstimate> columns,
    List<CompositeKey> keys,
    List<String> aliases) {
  /** Columns that together take only so many values, before any filter. */
  public record CompositeKey(List<Column> columns, double combinations) {}

  public Estimate withRows(double rows) {
    return new Estimate(rows, columns, keys, aliases);
  }

  public ColumnEstimate of(Column column) {
    return requireNonNull(columns.get(column), () -> "no estimate for " + column);
  }
}
