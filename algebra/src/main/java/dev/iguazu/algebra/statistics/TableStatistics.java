package dev.iguazu.algebra.statistics;

import java.util.Map;

/** A table's row count, and statistics by column name. A column may have none. */
public record TableStatistics(double rows, Map<String, ColumnStatistics> columns) {
  public TableStatistics {
    columns = Map.copyOf(columns);
  }
}
