package dev.iguazu.algebra.catalog;

import java.util.List;

/** Columns whose values, unless one is NULL, are a key of another table. */
public record ForeignKey(List<String> columns, String table, List<String> referencedColumns) {
  public ForeignKey {
    columns = List.copyOf(columns);
    referencedColumns = List.copyOf(referencedColumns);
  }
}
