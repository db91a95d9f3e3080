package dev.iguazu.executor.storage;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The rows of a table, and the indexes that have been built on them. Thread-safe. */
public final class StoredTable {
  private final int rowCount;
  private final Map<String, StoredColumn> columns;
  private final Map<Object, Object> indexes;

  /** Takes columns by name. Those that no query reads may be left out. */
  public StoredTable(int rowCount, Map<String, StoredColumn> columns) {
    this(rowCount, columns, new HashMap<>());
  }

  private StoredTable(
      int rowCount, Map<String, StoredColumn> columns, Map<Object, Object> indexes) {
    this.rowCount = rowCount;
    this.columns = Collections.unmodifiableMap(new LinkedHashMap<>(columns));
    this.indexes = indexes;
    columns.forEach((name, column) -> {
      if (column.size() != rowCount) {
        throw new IllegalArgumentException(
            "column " + name + " has " + column.size() + " rows, not " + rowCount);
      }
    });
  }

  /** Returns the same rows with other columns loaded, and with the same indexes. */
  public StoredTable withColumns(Map<String, StoredColumn> loaded) {
    return new StoredTable(rowCount, loaded, indexes);
  }

  public int rowCount() {
    return rowCount;
  }

  public Map<String, StoredColumn> columns() {
    return columns;
  }

  public StoredColumn column(String name) {
    StoredColumn column = columns.get(name);
    if (column == null) {
      throw new IguazuException("no data is loaded for column \"" + name + "\"");
    }
    return column;
  }

  /** Returns whole columns as vectors. */
  public Vector[] unpack(List<String> names) {
    return read(names, 0, rowCount);
  }

  private Vector[] read(List<String> names, int start, int count) {
    Vector[] vectors = new Vector[names.size()];
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = new Vector(column(names.get(i)).type());
      column(names.get(i)).read(start, count, vectors[i]);
    }
    return vectors;
  }

  /** Whether the rows are stored in order of some columns, NULLs last. */
  public boolean ascendsOn(List<String> names, boolean strictly) {
    for (int start = 0; start < rowCount - 1; start += StoredColumn.BLOCK_ROWS - 1) {
      int count = Math.min(StoredColumn.BLOCK_ROWS, rowCount - start);
      Vector[] keys = read(names, start, count);
      for (int row = 1; row < count; row++) {
        if (Keys.compare(keys, row - 1, keys, row) >= (strictly ? 0 : 1)) {
          return false;
        }
      }
    }
    return true;
  }

  /** Returns the index that a key stands for, which is built only once. */
  public <T> T index(Object key, Class<T> kind, Supplier<T> build) {
    synchronized (indexes) {
      return kind.cast(indexes.computeIfAbsent(key, _ -> build.get()));
    }
  }
}
