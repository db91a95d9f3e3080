package dev.iguazu.engine;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.executor.file.TableFile;
import dev.iguazu.executor.file.Tasks;
import dev.iguazu.executor.statistics.ColumnProfile;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The tables of a data folder. Each column is loaded, and measured, when it is first needed. */
final class FileTables {
  /** What has been read of a file under one declaration of its columns. */
  private static final class Loaded {
    final Map<String, StoredColumn> columns = new HashMap<>();
    final Map<String, ColumnStatistics> statistics = new ConcurrentHashMap<>();
    int rows = -1;
  }

  private record Declaration(String table, List<ColumnDefinition> columns) {}

  private final DataFolder folder;
  private final int threads;
  private final Map<TableFile, Table> described = new HashMap<>();
  private final Map<Declaration, Loaded> loaded = new HashMap<>();

  FileTables(DataFolder folder, int threads) {
    this.folder = folder;
    this.threads = threads;
  }

  /** Returns the table of a name as its file defines it. */
  Optional<Table> describe(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    return folder
        .find(name)
        .map(
            file ->
                described.computeIfAbsent(
                    file, _ -> new Table(folded, file.describe(), List.of(), List.of())));
  }

  boolean has(Table table) {
    return folder.find(table.name()).isPresent();
  }

  StoredTable load(Table table, Set<ColumnDefinition> columns) {
    Loaded known = loadedOf(table);
    List<ColumnDefinition> missing =
        columns.stream().filter(c -> !known.columns.containsKey(c.name())).toList();
    if (known.rows < 0 || !missing.isEmpty()) {
      StoredTable read = fileOf(table).read(table, missing, threads);
      if (known.rows >= 0 && known.rows != read.rowCount()) {
        throw new IguazuException(
            "the file of table \"" + table + "\" changed while it was in use");
      }
      known.rows = read.rowCount();
      known.columns.putAll(read.columns());
    }
    return new StoredTable(known.rows, known.columns);
  }

  TableStatistics statistics(Table table, Set<ColumnDefinition> columns) {
    StoredTable stored = load(table, columns);
    Map<String, ColumnStatistics> known = loadedOf(table).statistics;
    List<Runnable> measurements =
        columns.stream()
            .map(ColumnDefinition::name)
            .filter(name -> !known.containsKey(name))
            .<Runnable>map(name -> () -> known.put(name, ColumnProfile.of(stored.column(name))))
            .toList();
    Tasks.runAll(measurements, threads);
    return new TableStatistics(stored.rowCount(), known);
  }

  private Loaded loadedOf(Table table) {
    return loaded.computeIfAbsent(
        new Declaration(table.name(), table.columns()), _ -> new Loaded());
  }

  private TableFile fileOf(Table table) {
    return folder
        .find(table.name())
        .orElseThrow(() -> new IguazuException("table \"" + table + "\" has no file in " + folder));
  }
}
