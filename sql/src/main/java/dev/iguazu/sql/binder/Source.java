package dev.iguazu.sql.binder;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table in FROM. Its columns are made at their first mention, so its scan reads no others. */
final class Source {
  private final Binding binding;
  private final Table table;
  private final String alias;
  private final @Nullable Column[] mentioned;

  Source(Binding binding, Table table, String alias) {
    this.binding = binding;
    this.table = table;
    this.alias = alias;
    this.mentioned = new Column[table.columns().size()];
  }

  String alias() {
    return alias;
  }

  List<ColumnDefinition> definitions() {
    return table.columns();
  }

  Column column(Name name) {
    int ordinal = table.ordinal(name.text());
    return ordinal >= 0
        ? column(ordinal)
        : column(table.ordinal(binding.names().column(table, name).name()));
  }

  Column column(int ordinal) {
    Column column = mentioned[ordinal];
    if (column == null) {
      column = binding.scannedColumn(alias, table.columns().get(ordinal));
      mentioned[ordinal] = column;
    }
    return column;
  }

  /** Whether the columns hold the whole primary key, and so determine all the others. */
  boolean isDeterminedBy(Set<? extends Scalar> columns) {
    return table.keys().stream()
        .filter(Key::primary)
        .anyMatch(
            key ->
                key.columns().stream()
                    .allMatch(name -> columns.contains(mentioned[table.ordinal(name)])));
  }

  /** Returns the scan of the columns mentioned so far. */
  Scan scan() {
    List<Column> columns = new ArrayList<>();
    for (Column column : mentioned) {
      if (column != null) {
        columns.add(column);
      }
    }
    return new Scan(table, alias, ColumnSet.of(columns), List.of());
  }
}
