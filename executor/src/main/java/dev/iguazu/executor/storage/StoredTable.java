package dev.iguazu.executor.storage;

import dev.iguazu.algebra.IguazuException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The rows of a table.
 *
 * @param columns by name; columns that no query reads may be left out
 */
public record StoredTable(int rowCount, Map<String, StoredColumn> columns) {
  public StoredTable {
    columns = Collections.unmodifiableMap(new LinkedHashMap<>(columns));
    columns.forEach((name, column) -> {
      if (column.size() != rowCount) {
        throw new IllegalArgumentException(
            "column " + name + " has " + column.size() + " rows, not " + rowCount);
      }
    });
  }

  public StoredColumn column(String name) {
    StoredColumn column = columns.get(name);
    if (column == null) {
      throw new IguazuException("no data is loaded for column \"" + name + "\"");
    }
    return column;
  }
}
