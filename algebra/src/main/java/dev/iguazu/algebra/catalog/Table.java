package dev.iguazu.algebra.catalog;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The immutable definition of a table. It equals only itself, so it is cheap to hash in a plan. */
public final class Table {
  private final String name;
  private final List<ColumnDefinition> columns;
  private final List<String> columnNames;
  private final List<Key> keys;
  private final List<ForeignKey> foreignKeys;
  private final List<Index> indexes;
  private final List<List<String>> indexedColumns;
  private final Map<String, String> defaults;
  private final Layout layout;
  private final Map<String, Integer> ordinals = new HashMap<>();

  /** Makes a table that has nothing but its columns. */
  public Table(String name, List<ColumnDefinition> columns) {
    this(name, columns, List.of(), List.of());
  }

  public Table(
      String name, List<ColumnDefinition> columns, List<Key> keys, List<ForeignKey> foreignKeys) {
    this(name, columns, keys, foreignKeys, List.of(), Map.of(), Layout.PLAIN);
  }

  public Table(
      String name,
      List<ColumnDefinition> columns,
      List<Key> keys,
      List<ForeignKey> foreignKeys,
      List<Index> indexes,
      Map<String, String> defaults,
      Layout layout) {
    this.layout = layout;
    this.indexes = List.copyOf(indexes);
    this.defaults = Map.copyOf(defaults);
    this.name = name;
    this.columns = List.copyOf(columns);
    this.columnNames = Lists.map(columns, ColumnDefinition::name);
    this.keys = List.copyOf(keys);
    this.indexedColumns =
        Stream.concat(keys.stream().map(Key::columns), indexes.stream().map(Index::columns))
            .distinct()
            .toList();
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

  /** Returns the columns of the given names, all of which it has. */
  public List<ColumnDefinition> columns(List<String> names) {
    return Lists.map(names, column -> columns.get(ordinal(column)));
  }

  public List<String> columnNames() {
    return columnNames;
  }

  public List<Key> keys() {
    return keys;
  }

  public List<ForeignKey> foreignKeys() {
    return foreignKeys;
  }

  public List<Index> indexes() {
    return indexes;
  }

  /** Returns the columns of each index, those that keys imply included. */
  public List<List<String>> indexedColumns() {
    return indexedColumns;
  }

  /** Returns the SQL text of each DEFAULT, by the name of its column. */
  public Map<String, String> defaults() {
    return defaults;
  }

  public Layout layout() {
    return layout;
  }

  public Table withLayout(Layout other) {
    return new Table(name, columns, keys, foreignKeys, indexes, defaults, other);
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
