package dev.iguazu.engine;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.executor.file.TableFile;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The tables of a data folder, which all sessions share and none changes. */
final class FileTables {
  private record Declaration(String table, List<ColumnDefinition> columns) {}

  private final DataFolder folder;
  private final int threads;
  private final Map<TableFile, Table> described = new HashMap<>();
  private final Map<Declaration, TableData> loaded = new HashMap<>();

  FileTables(DataFolder folder, int threads) {
    this.folder = folder;
    this.threads = threads;
  }

  /** Returns the table of a name as its file defines it. */
  Optional<Table> describe(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    return folder
        .find(name)
        .map(file -> described.computeIfAbsent(file, _ -> new Table(folded, file.describe())));
  }

  boolean has(String table) {
    return folder.find(table).isPresent();
  }

  /** Returns what is read of a table's file under this declaration of its columns. */
  TableData dataOf(Table table) {
    TableFile file =
        folder
            .find(table.name())
            .orElseThrow(
                () -> new IguazuException("table \"" + table + "\" has no file in " + folder));
    return loaded.computeIfAbsent(
        new Declaration(table.name(), table.columns()),
        _ -> new TableData(table.name(), columns -> file.read(table, columns, threads)));
  }
}
