package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.IguazuException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The immutable definition of a table. It equals only itself, so it is cheap to hash in a plan. */
public final class Table {
  private final String name;
  private final List<ColumnDefinition> columns;
  private final List<Key> keys;
  private final List<ForeignKey> foreignKeys;
  private final Map<String, Integer> ordinals = new HashMap<>();

  public Table(
      String name, List<ColumnDefinition> columns, List<Key> keys, List<ForeignKey> foreignKeys) {
    this.name = name;
    this.columns = List.copyOf(columns);
    this.keys = List.copyOf(keys);
    this.foreignKeys = List.copyOf(foreignKeys);
    for (ColumnDefinition column : columns) {
      if (ordinals.put(column.name(), ordinals.size()) != null) {
        throw new IguazuException(
            "table \"" + name + "\" has two columns named \"" + column.name() + "\"");
      }
    }
  }

  public String name() {
    return name;
  }

  public List<ColumnDefinition> columns() {
    return columns;
  }

  public List<Key> keys() {
    return keys;
  }

  public List<ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  /** Returns the position of a column, from 0, or -1 if there is none of that name. */
  public int ordinal(String column) {
    return ordinals.getOrDefault(column, -1);
  }

  @Override
  public String toString() {
    return name;
  }
}
