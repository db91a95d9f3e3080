package dev.iguazu.postgres;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Index;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Layout;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.QualifiedName;
import dev.iguazu.algebra.catalog.Table;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table or a view while the system catalogs are being read. */
final class RelationDraft {
  final long oid;
  final QualifiedName qualifiedName;

  /** What Iguazu calls it: its own name if the search path finds it, else with its schema. */
  final String name;

  /** Negative if it has never been counted. */
  final double countedRows;

  final boolean isReadable;

  /** Its definition, if it is a view that may be read through. */
  final @Nullable String definition;

  /** Whether it is all the rows that reading it gives, so that constraints speak of those. */
  final boolean keepsConstraints;

  /** Whether a policy may hide rows, so that a foreign key may have no partner in it. */
  final boolean hidesRows;

  final boolean isView;
  final List<ColumnDefinition> columns = new ArrayList<>();
  final List<Key> keys = new ArrayList<>();
  final List<ForeignKey> foreignKeys = new ArrayList<>();
  final List<Index> indexes = new ArrayList<>();
  final List<RelationDraft> partitions = new ArrayList<>();
  @Nullable Partitioning partitioning;

  RelationDraft(ResultSet row) throws SQLException {
    this.oid = row.getLong("oid");
    this.qualifiedName = new QualifiedName(row.getString("nspname"), row.getString("relname"));
    this.name =
        (row.getBoolean("visible") ? "" : qualifiedName.schema() + ".") + qualifiedName.name();
    this.countedRows = row.getDouble("counted_rows");
    this.isReadable = row.getBoolean("readable");
    this.definition = row.getString("definition");
    this.keepsConstraints = row.getBoolean("keeps_constraints");
    this.hidesRows = row.getBoolean("relrowsecurity");
    this.isView = row.getBoolean("is_view");
  }

  ColumnDefinition column(String wanted) {
    return columns.stream().filter(column -> column.name().equals(wanted)).findAny().orElseThrow();
  }

  Table toTable() {
    return new Table(
        name,
        columns,
        keys,
        foreignKeys,
        indexes,
        Map.of(),
        new Layout(qualifiedName, partitioning, List.of(), false));
  }
}
