package dev.iguazu.engine;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.ForeignKey;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.Tables;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.planner.Catalog;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The tables as one session sees them: its own where it has changed them, else the files. Each
 * change checks everything before it alters anything.
 */
final class Database {
  private final @Nullable FileTables files;
  private final int threads;
  private final Catalog catalog;
  private final Schema given;
  private final Map<String, TableStatistics> givenStatistics;
  private final Map<String, TableData> changed = new HashMap<>();
  private Schema schema;

  Database(Catalog catalog, @Nullable FileTables files, int threads) {
    this.files = files;
    this.threads = threads;
    this.catalog = catalog;
    this.given =
        files == null
            ? catalog.schema()
            : catalog
                .schema()
                .with(Lists.map(List.copyOf(catalog.schema().tables()), files::withPartitions));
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

  /**
   * Returns statistics of what a query reads: those given, else those measured on the rows.
   *
   * @param sketch plans the query roughly. Of a folder, only the partitions that such a plan reads
   *     are measured
   */
  Statistics statistics(Query query, Function<Statistics, PlanNode> sketch) {
    Map<Table, Set<ColumnDefinition>> read = ColumnUse.in(query.root());
    Map<String, TableStatistics> known =
        new HashMap<>(
            catalog.source() == null
                ? givenStatistics
                : catalog.statisticsFor(read.keySet()).tables());
    read.keySet().removeIf(table -> known.containsKey(table.name()) || !hasRows(table));
    List<PlanNode> nodes =
        Lists.any(read.keySet(), this::isReadByPartition)
            ? sketch.apply(new Statistics(known)).nodes()
            : List.of();
    read.forEach((table, columns) -> {
      TableData data =
          isReadByPartition(table)
              ? requireNonNull(files).dataOf(table, partitionsRead(table, nodes))
              : dataOf(table);
      known.put(table.name(), data.statistics(table, columns, threads));
    });
    return new Statistics(known);
  }

  private static List<Partition> partitionsRead(Table table, List<PlanNode> nodes) {
    List<Partition> all = requireNonNull(table.layout().partitioning()).partitions();
    Set<Partition> read = new HashSet<>();
    for (PlanNode node : nodes) {
      if (node.operator() instanceof TableScan scan && scan.table().equals(table)) {
        read.addAll(scan.pruning() == null ? all : scan.pruning().kept());
      }
    }
    return all.stream().filter(read::contains).toList();
  }

  private boolean isReadByPartition(Table table) {
    return files != null
        && !changed.containsKey(table.name())
        && hasRows(table)
        && files.isPartitioned(table);
  }

  /**
   * Loads what a query reads, and checks the keys of its tables. It goes by the query, as a plan
   * may leave out a table or a column on the strength of those very keys, or of NOT NULL. The
   * partitions of a folder are loaded only when the plan asks for them.
   */
  Tables load(Query query) {
    Map<String, Supplier<StoredTable>> whole = new HashMap<>();
    Map<Table, Set<ColumnDefinition>> deferred = new HashMap<>();
    ColumnUse.in(query.root())
        .forEach((table, columns) -> {
          if (isReadByPartition(table)) {
            deferred.put(table, columns);
            whole.put(table.name(), () -> checked(table, dataOf(table), columns));
          } else {
            StoredTable rows = checked(table, dataOf(table), columns);
            whole.put(table.name(), () -> rows);
          }
        });
    return new Tables() {
      @Override
      public StoredTable named(String table) {
        return requireNonNull(whole.get(table)).get();
      }

      @Override
      public StoredTable partitions(Table table, List<Partition> wanted) {
        Set<ColumnDefinition> columns = deferred.get(table);
        return columns == null
            ? named(table.name())
            : checked(table, requireNonNull(files).dataOf(table, wanted), columns);
      }
    };
  }

  private static StoredTable checked(Table table, TableData data, Set<ColumnDefinition> columns) {
    table.keys().forEach(key -> columns.addAll(table.columns(key.columns())));
    StoredTable rows = data.load(columns);
    table.keys().forEach(key -> data.checkKey(table, key.columns()));
    return rows;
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
