package dev.iguazu.algebra.catalog;

import java.util.List;

/**
 * A named query, which is bound afresh wherever it is read.
 *
 * @param columns a name for each column of the query
 */
public record View(String name, List<String> columns, String sql) {
  public View {
    columns = List.copyOf(columns);
  }
}
