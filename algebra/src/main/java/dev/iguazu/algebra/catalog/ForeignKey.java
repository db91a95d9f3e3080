package dev.iguazu.algebra.catalog;

import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Columns whose values, unless one is NULL, are a key of another table. */
public record ForeignKey(List<String> columns, String table, List<String> referencedColumns) {
  public ForeignKey {
    columns = List.copyOf(columns);
    referencedColumns = List.copyOf(referencedColumns);
  }

  /**
   * Returns the key that it refers to, if the table has it. Its columns may be in another order.
   */
  public Optional<Key> keyIn(Table parent) {
    return parent.keys().stream()
        .filter(key -> Set.copyOf(key.columns()).equals(Set.copyOf(referencedColumns)))
        .findFirst();
  }
}
