package dev.iguazu.sql.binder;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Index;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Layout;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.sql.syntax.Constraint;
import dev.iguazu.sql.syntax.CreatePartition;
import dev.iguazu.sql.syntax.CreateTable;
import dev.iguazu.sql.syntax.Expression;
import dev.iguazu.sql.syntax.Name;
import dev.iguazu.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A table while definitions are changing it. */
final class TableDraft {
  private final String name;
  private final Map<String, ColumnDefinition> columns = new LinkedHashMap<>();
  private final NameIndex<String> columnNames = new NameIndex<>();
  private final List<Key> keys = new ArrayList<>();
  private final List<ForeignKey> foreignKeys = new ArrayList<>();
  private final List<Index> indexes = new ArrayList<>();
  private final Map<String, String> defaults = new HashMap<>();
  private Layout layout = Layout.PLAIN;
  private boolean changed;

  TableDraft(String name) {
    this.name = name;
  }

  TableDraft(Table table) {
    this(table.name());
    table.columns().forEach(this::add);
    keys.addAll(table.keys());
    foreignKeys.addAll(table.foreignKeys());
    indexes.addAll(table.indexes());
    defaults.putAll(table.defaults());
    layout = table.layout();
  }

  boolean isChanged() {
    return changed;
  }

  Table toTable() {
    return new Table(
        name, List.copyOf(columns.values()), keys, foreignKeys, indexes, defaults, layout);
  }

  void addColumn(CreateTable.Column declaration) {
    Name column = declaration.name();
    TypeName type = declaration.type();
    if (columns.containsKey(column.text())) {
      throw new SourceException(column.position(), "column " + column + " is declared twice");
    }
    add(
        new ColumnDefinition(
            column.text(),
            TypeNames.ofColumn(type),
            !TypeNames.excludesNull(type),
            TypeNames.foreignOf(type)));
    if (declaration.defaultValue() instanceof CreateTable.Default(Expression value, String text)) {
      RowChanges.checkDefault(value, typeOf(column.text()));
      defaults.put(column.text(), text);
    }
    changed = true;
  }

  void excludeNull(Name column) {
    String declared = resolve(column);
    columns.put(declared, requireNonNull(columns.get(declared)).withoutNulls());
  }

  void addKey(Constraint.Unique key) {
    if (key.primary()) {
      if (Lists.any(keys, Key::primary)) {
        throw new SourceException(
            key.position(), "table \"" + name + "\" already has a primary key");
      }
      key.columns().forEach(this::excludeNull);
    }
    keys.add(new Key(resolve(key.columns()), key.primary()));
    changed = true;
  }

  void addIndex(String index, List<Name> names, boolean unique) {
    List<String> indexed = names.stream().map(this::resolve).distinct().toList();
    indexes.add(new Index(index, indexed, unique));
    if (unique) {
      keys.add(new Key(indexed, false));
    }
    changed = true;
  }

  void partitionBy(Constraint.PartitionedBy key) {
    if (key.columns().size() > 1) {
      throw new SourceException(
          key.columns().get(1).position(), "partitioning by several columns is not supported");
    }
    layout =
        layout.withPartitioning(new Partitioning(key.method(), resolve(key.columns()), List.of()));
  }

  void addPartition(CreatePartition create) {
    Partitioning existing = layout.partitioning();
    if (existing == null) {
      throw new SourceException(
          create.table().position(), "table \"" + name + "\" is not partitioned");
    }
    DataType type = typeOf(existing.columns().getFirst());
    layout = layout.withPartitioning(existing.with(PartitionBounds.bind(create, existing, type)));
    changed = true;
  }

  void distribute(Constraint.Distributed how) {
    layout = how.isReplicated() ? layout.replicated() : layout.distributedBy(resolve(how.key()));
  }

  void removeIndex(Index index) {
    indexes.remove(index);
    if (index.unique()) {
      keys.remove(new Key(index.columns(), false));
    }
  }

  void removeForeignKeys(List<ForeignKey> references) {
    foreignKeys.removeAll(references);
  }

  void addForeignKey(Constraint.References foreignKey, TableDraft target) {
    List<String> own = resolve(foreignKey.columns());
    Position position = foreignKey.table().position();
    List<String> referenced = target.key(foreignKey.referenced(), position);
    if (own.size() != referenced.size()) {
      throw new SourceException(
          position, "a foreign key needs as many columns as the key that it refers to");
    }
    for (int i = 0; i < own.size(); i++) {
      DataType from = typeOf(own.get(i));
      DataType to = target.typeOf(referenced.get(i));
      if (!Coercion.areCompatible(from, to)) {
        throw new SourceException(
            foreignKey.columns().get(i).position(),
            "a column of type " + from + " cannot refer to one of type " + to);
      }
    }
    foreignKeys.add(new ForeignKey(own, target.name, referenced));
    changed = true;
  }

  /** Returns the named columns, which must be a key, or the primary key if there are none. */
  private List<String> key(List<Name> names, Position position) {
    List<String> wanted = resolve(names);
    for (Key key : keys) {
      if (wanted.isEmpty() ? key.primary() : Set.copyOf(wanted).equals(Set.copyOf(key.columns()))) {
        return wanted.isEmpty() ? key.columns() : wanted;
      }
    }
    throw new SourceException(
        position,
        "table \""
            + name
            + "\" has no "
            + (wanted.isEmpty() ? "primary key" : "key on " + String.join(", ", wanted)));
  }

  private void add(ColumnDefinition column) {
    columns.put(column.name(), column);
    columnNames.add(column.name(), column.name());
  }

  private DataType typeOf(String column) {
    return requireNonNull(columns.get(column)).type();
  }

  private List<String> resolve(List<Name> names) {
    Set<String> resolved = new LinkedHashSet<>();
    for (Name column : names) {
      if (!resolved.add(resolve(column))) {
        throw new SourceException(
            column.position(), "column " + column + " appears twice in a key");
      }
    }
    return List.copyOf(resolved);
  }

  private String resolve(Name column) {
    String declared = columnNames.find(column, "column");
    if (declared == null) {
      throw SchemaNames.noSuchColumn(name, column);
    }
    return declared;
  }
}
