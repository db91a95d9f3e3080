package dev.iguazu.algebra.statistics;

import java.util.HashMap;
import java.util.Map;

/** Statistics by table name. A table may have none. */
public record Statistics(Map<String, TableStatistics> tables) {
  public static final Statistics NONE = new Statistics(Map.of());

  public Statistics {
    tables = Map.copyOf(tables);
  }

  /** Returns only counts and shares, which give away no value of the data. */
  public Statistics withoutValues() {
    Map<String, TableStatistics> bare = new HashMap<>();
    tables.forEach((name, table) -> {
      Map<String, ColumnStatistics> columns = new HashMap<>(table.columns());
      columns.replaceAll((column, statistics) -> statistics.withoutValues());
      bare.put(name, new TableStatistics(table.rows(), columns));
    });
    return new Statistics(bare);
  }
}
