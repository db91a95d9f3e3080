package dev.iguazu.engine;

import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.planner.Catalog;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The tables as one session sees them: its own where it has changed them, else the files. Each
 * change checks everything before it alters anything.
 */
final class Database {
  private final @Nullable FileTables files;
  private final int threads;
  private final Schema given;
  private final Map<String, TableStatistics> givenStatistics;
  private final Map<String, TableData> changed = new HashMap<>();
  private Schema schema;

  Database(Catalog catalog, @Nullable FileTables files, int threads) {
    this.files = files;
    this.threads = threads;
    this.given = catalog.schema();
    this.givenStatistics = new HashMap<>(catalog.statistics().tables());
    this.schema = files == null ? given : given.orElse(files::describe);
  }

  Schema schema() {
    return schema;
  }

  /** Lists the tables that have given statistics, but neither a definition nor a file. */
  List<String> unknownTablesWithStatistics() {
    return givenStatistics.keySet().stream()
        .filter(name -> schema.table(name).isEmpty() && (files == null || !files.has(name)))
        .sorted()
        .toList();
  }

  /** Returns statistics of what a query reads: those given, else those measured on the rows. */
  Statistics statistics(Query query) {
    Map<String, TableStatistics> known = new HashMap<>(givenStatistics);
    ColumnUse.in(query.root())
        .forEach((table, columns) -> {
          if (hasRows(table)) {
            known.computeIfAbsent(
                table.name(), _ -> dataOf(table).statistics(table, columns, threads));
          }
        });
    return new Statistics(known);
  }

  /**
   * Loads what a query reads, and checks the keys of its tables. It goes by the query, as a plan
   * may leave out a table or a column on the strength of those very keys, or of NOT NULL.
   */
  Map<String, StoredTable> load(Query query) {
    Map<String, StoredTable> tables = new HashMap<>();
    ColumnUse.in(query.root())
        .forEach((table, columns) -> {
          TableData data = dataOf(table);
          table.keys().forEach(key -> columns.addAll(table.columns(key.columns())));
          tables.put(table.name(), data.load(columns));
          table.keys().forEach(key -> data.checkKey(table, key.columns()));
        });
    return tables;
  }

  /**
   * Fails unless changed tables keep what another schema adds. A file is checked when it is read.
   */
  void checkAddedConstraints(Schema after, Set<String> droppedTables) {
    for (Table table : after.tables()) {
      Optional<Table> before = schema.table(table.name());
      if (before.isPresent()
          && !before.get().equals(table)
          && changed.containsKey(table.name())
          && !droppedTables.contains(table.name())) {
        TableData data = dataOf(table);
        table.columns().stream()
            .filter(column -> !before.get().columns().contains(column))
            .forEach(
                column -> Constraints.checkNotNull(table, column, data.read(List.of(column))[0]));
        table.keys().forEach(key -> data.checkKey(table, key.columns()));
        for (ForeignKey reference : table.foreignKeys()) {
          if (!before.get().foreignKeys().contains(reference)) {
            checkReference(
                after, table, data, reference, data.read(table.columns(reference.columns())));
          }
        }
      }
    }
  }

  void redefine(Schema after, Set<String> droppedTables) {
    changed.keySet().removeAll(droppedTables);
    givenStatistics.keySet().removeAll(droppedTables);
    schema = after;
  }

  void create(Schema after, Table table, Vector[] rows) {
    TableData data = TableData.empty(table);
    data.append(table, rows);
    schema = after;
    publish(table, data);
  }

  void insert(Table table, Vector[] added) {
    TableData data = changed.get(table.name());
    if (data == null) {
      data = hasRows(table) ? dataOf(table).copy(table) : TableData.empty(table);
    }
    add(table, data, added);
    publish(table, data);
  }

  /** Gives a table new rows. Those that are {@code kept} are known to keep its constraints. */
  void replace(Table table, Vector[] kept, Vector @Nullable [] added) {
    TableData data = TableData.empty(table);
    data.append(table, kept);
    if (added != null) {
      add(table, data, added);
    }
    for (Table child : schema.tables()) {
      for (ForeignKey reference : child.foreignKeys()) {
        if (reference.table().equals(table.name()) && hasRows(child)) {
          Vector[] values =
              (child.equals(table) ? data : dataOf(child)).read(child.columns(reference.columns()));
          BitSet orphans = Constraints.orphans(reference, values, table, data);
          if (!orphans.isEmpty()) {
            // A file may have come with orphans, which are no fault of this change.
            orphans.andNot(Constraints.orphans(reference, values, table, dataOf(table)));
          }
          Constraints.refuseOrphans(orphans, child, reference, values);
        }
      }
    }
    publish(table, data);
  }

  private void add(Table table, TableData data, Vector[] added) {
    for (int i = 0; i < added.length; i++) {
      Constraints.checkNotNull(table, table.columns().get(i), added[i]);
    }
    boolean isValid = false;
    try {
      for (List<String> key : table.keys().stream().map(Key::columns).distinct().toList()) {
        Constraints.addUnique(data.index(table, key), table, key, select(table, key, added));
      }
      for (ForeignKey reference : table.foreignKeys()) {
        checkReference(schema, table, data, reference, select(table, reference.columns(), added));
      }
      isValid = true;
    } finally {
      data.retainIndexes(isValid ? table.keys() : List.of());
    }
    data.append(table, added);
  }

  private void checkReference(
      Schema tables, Table child, TableData data, ForeignKey reference, Vector[] values) {
    Table parent = tables.table(reference.table()).orElseThrow();
    BitSet orphans =
        Constraints.orphans(
            reference, values, parent, parent.equals(child) ? data : dataOf(parent));
    Constraints.refuseOrphans(orphans, child, reference, values);
  }

  private static Vector[] select(Table table, List<String> columns, Vector[] rows) {
    return columns.stream().map(column -> rows[table.ordinal(column)]).toArray(Vector[]::new);
  }

  private void publish(Table table, TableData data) {
    if (schema.table(table.name()).isEmpty()) {
      // The file's own definition becomes the declared one, so that no other can claim these rows.
      schema = schema.with(List.of(table));
    }
    changed.put(table.name(), data);
    givenStatistics.remove(table.name());
  }

  /** Whether there is a file or a change to take a table's rows from. */
  private boolean hasRows(Table table) {
    return changed.containsKey(table.name())
        || (files != null && !schema.wasDropped(table.name()) && files.has(table.name()));
  }

  private TableData dataOf(Table table) {
    TableData own = changed.get(table.name());
    if (own != null) {
      return own;
    }
    // A table of the schema file is expected to have a file, and one that a script makes is not.
    boolean expectsFile = given.table(table.name()).isPresent() && !schema.wasDropped(table.name());
    return files != null && (expectsFile || hasRows(table))
        ? files.dataOf(table)
        : TableData.empty(table);
  }
}
