package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Name;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An item of FROM. A table's columns are made at their first mention, so its scan reads no others.
 */
final class Source {
  private final String alias;
  private final List<String> names;
  private final @Nullable Column[] mentioned;
  private final IntFunction<Column> columnAt;
  private final @Nullable Table table;
  private @Nullable NameIndex<Integer> ordinals;

  private Source(
      String alias, List<String> names, IntFunction<Column> columnAt, @Nullable Table table) {
    this.alias = alias;
    this.names = names;
    this.mentioned = new Column[names.size()];
    this.columnAt = columnAt;
    this.table = table;
  }

  static Source of(Binding binding, Table table, String alias, List<Name> columnAliases) {
    List<String> names = table.columnNames();
    return new Source(
        alias,
        columnAliases.isEmpty() ? names : BoundQuery.renamed(names, columnAliases),
        ordinal -> binding.scannedColumn(alias, table.columns().get(ordinal)),
        table);
  }

  /** Returns a source of columns that exist already. Its alias is empty if it has none. */
  static Source of(String alias, List<String> names, List<Column> columns) {
    return new Source(alias, names, columns::get, null);
  }

  String alias() {
    return alias;
  }

  List<String> names() {
    return names;
  }

  /** Whether it is a stored table whose columns have not been renamed. */
  boolean hasDeclaredNames() {
    return table != null && Lists.same(names, table.columnNames());
  }

  /** Returns the position of the column that such a table declares by exactly a name, or -1. */
  int declaredOrdinal(Name name) {
    return hasDeclaredNames() ? requireNonNull(table).ordinal(name.text()) : -1;
  }

  /** Returns the position of the column of a name, or -1. */
  int ordinal(Name name) {
    int exact = declaredOrdinal(name);
    if (exact >= 0) {
      return exact;
    }
    if (ordinals == null) {
      ordinals = NameIndex.of(IntStream.range(0, names.size()).boxed().toList(), names::get);
    }
    return Objects.requireNonNullElse(ordinals.find(name, "column"), -1);
  }

  Column column(int ordinal) {
    Column column = mentioned[ordinal];
    if (column == null) {
      column = columnAt.apply(ordinal);
      mentioned[ordinal] = column;
    }
    return column;
  }

  /** Returns a column as this source names it, for a message. */
  String describe(Column column) {
    String name = names.get(Arrays.asList(mentioned).indexOf(column));
    return alias.isEmpty() ? name : alias + "." + name;
  }

  /** Whether the columns hold the whole primary key, and so determine all the others. */
  boolean isDeterminedBy(Set<? extends Scalar> columns) {
    Table stored = table;
    return stored != null
        && stored.keys().stream()
            .filter(Key::primary)
            .anyMatch(key ->
                Lists.all(
                    key.columns(), name -> columns.contains(mentioned[stored.ordinal(name)])));
  }

  /** Returns the scan of a table's columns mentioned so far. */
  Scan scan() {
    Map<Column, Integer> read = new HashMap<>();
    for (int ordinal = 0; ordinal < mentioned.length; ordinal++) {
      if (mentioned[ordinal] != null) {
        read.put(mentioned[ordinal], ordinal);
      }
    }
    return new Scan(ScannedColumns.of(requireNonNull(table), read), alias, List.of());
  }
}
