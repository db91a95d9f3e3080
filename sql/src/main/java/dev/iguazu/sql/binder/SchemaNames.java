package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.QualifiedName;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.catalog.View;
import dev.iguazu.algebra.function.UserFunction;
import dev.iguazu.sql.syntax.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the names of a schema's tables, views and columns. Nearly all match exactly, so the
 * indexes that ignore case are built only when one does not.
 */
public final class SchemaNames {
  private final Schema schema;
  private final Map<Table, NameIndex<ColumnDefinition>> columnIndexes = new HashMap<>();
  private @Nullable NameIndex<Table> tableIndex;
  private @Nullable NameIndex<View> viewIndex;

  public SchemaNames(Schema schema) {
    this.schema = schema;
  }

  public @Nullable Table findTable(Name name) {
    Optional<Table> exact = schema.table(name.text());
    if (exact.isPresent()) {
      return exact.get();
    }
    if (tableIndex == null) {
      tableIndex = NameIndex.of(schema.tables(), Table::name);
    }
    return tableIndex.find(name, "table");
  }

  /** Returns the view of a name, unless a table has exactly that name. */
  @Nullable View findView(Name name) {
    if (schema.views().isEmpty() || schema.table(name.text()).isPresent()) {
      return null;
    }
    if (viewIndex == null) {
      viewIndex = NameIndex.of(schema.views(), View::name);
    }
    return viewIndex.find(name, "view");
  }

  public @Nullable ColumnDefinition findColumn(Table table, Name name) {
    int ordinal = table.ordinal(name.text());
    return ordinal >= 0
        ? table.columns().get(ordinal)
        : columnIndexes
            .computeIfAbsent(table, t -> NameIndex.of(t.columns(), ColumnDefinition::name))
            .find(name, "column");
  }

  /** Returns the view or else the table of a name. */
  Object relation(Name name) {
    View view = findView(name);
    return view != null ? view : table(name);
  }

  Name unqualified(Name qualifier, Name name) {
    if (schema.qualifiedNames().isEmpty()) {
      throw new SourceException(
          qualifier.position(), "a name qualified by a schema is not supported");
    }
    String known = schema.qualifiedNames().get(new QualifiedName(qualifier.text(), name.text()));
    if (known == null) {
      throw new SourceException(
          qualifier.position(), "table " + qualifier + "." + name + " does not exist");
    }
    return new Name(known, true, name.position());
  }

  List<UserFunction> functions(String name) {
    return schema.functions(name);
  }

  Table table(Name name) {
    Table table = findTable(name);
    return table != null
        ? table
        : schema
            .undeclaredTable(name.text())
            .orElseThrow(
                () -> new SourceException(name.position(), "table " + name + " does not exist"));
  }

  ColumnDefinition column(Table table, Name name) {
    ColumnDefinition column = findColumn(table, name);
    if (column == null) {
      throw noSuchColumn(table.name(), name);
    }
    return column;
  }

  static SourceException noSuchColumn(String table, Name column) {
    return new SourceException(
        column.position(), "table \"" + table + "\" has no column " + column);
  }
}
