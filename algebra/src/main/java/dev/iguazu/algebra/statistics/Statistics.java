package dev.iguazu.algebra.statistics;

import java.util.Map;

/** Statistics by table name. A table may have none. */
public record Statistics(Map<String, TableStatistics> tables) {
  public static final Statistics NONE = new Statistics(Map.of());

  public Statistics {
    tables = Map.copyOf(tables);
  }
}
