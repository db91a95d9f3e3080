package dev.iguazu.engine;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.executor.file.TableFile;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;

/** The tables of a data folder, which all sessions share and none changes. */
final class FileTables {
  /** So many choices of partitions stay loaded. Each holds its own copy of their rows. */
  private static final int MOST_CHOICES = 8;

  private record Declaration(String table, List<ColumnDefinition> columns) {
    static Declaration of(Table table) {
      return new Declaration(table.name(), table.columns());
    }
  }

  private record Choice(Declaration declaration, List<Partition> partitions) {}

  private final DataFolder folder;
  private final int threads;
  private final IdentityHashMap<TableFile, Table> described = new IdentityHashMap<>();
  private final Map<Declaration, TableData> loaded = new HashMap<>();

  private final Map<Declaration, Partitioning> partitionings = new HashMap<>();
  private final SequencedMap<Choice, TableData> chosen = new LinkedHashMap<>();

  FileTables(DataFolder folder, int threads) {
    this.folder = folder;
    this.threads = threads;
  }

  /** Returns the table of a name as its file defines it. */
  Optional<Table> describe(String name) {
    String folded = name.toLowerCase(Locale.ROOT);
    return folder
        .find(name)
        .map(file ->
            described.computeIfAbsent(
                file, _ -> withPartitions(new Table(folded, file.describe()))));
  }

  boolean has(String table) {
    return folder.find(table).isPresent();
  }

  /**
   * Returns a table with the partitions of its folder, if it has one, in place of declared ones.
   */
  Table withPartitions(Table table) {
    try {
      Partitioning found =
          folder.isFolder(table.name())
              ? partitionings.computeIfAbsent(
                  Declaration.of(table), _ -> fileOf(table).partitioning(table))
              : null;
      return found == null ? table : table.withLayout(table.layout().withPartitioning(found));
    } catch (IguazuException _) {
      // It fails again for the queries that read it, and for no others.
      return table;
    }
  }

  /** Whether the partitions of a table are those of its folder, and can be read apart. */
  boolean isPartitioned(Table table) {
    Partitioning own = table.layout().partitioning();
    return own != null && own.equals(partitionings.get(Declaration.of(table)));
  }

  /** Returns what is read of a table's file under this declaration of its columns. */
  TableData dataOf(Table table) {
    return loaded.computeIfAbsent(Declaration.of(table), _ -> dataIn(fileOf(table), table));
  }

  /** Likewise for some of its partitions. */
  TableData dataOf(Table table, List<Partition> partitions) {
    if (partitions.size() == requireNonNull(table.layout().partitioning()).partitions().size()) {
      return dataOf(table);
    }
    Choice choice = new Choice(Declaration.of(table), partitions);
    TableData data =
        Objects.requireNonNullElseGet(
            chosen.remove(choice), () -> dataIn(fileOf(table).only(partitions), table));
    chosen.put(choice, data);
    if (chosen.size() > MOST_CHOICES) {
      chosen.pollFirstEntry();
    }
    return data;
  }

  private TableData dataIn(TableFile file, Table table) {
    return new TableData(table.name(), columns -> file.read(table, columns, threads));
  }

  private TableFile fileOf(Table table) {
    return folder
        .find(table.name())
        .orElseThrow(() -> new IguazuException("table \"" + table + "\" has no file in " + folder));
  }
}
