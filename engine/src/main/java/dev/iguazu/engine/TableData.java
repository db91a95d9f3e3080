package dev.iguazu.engine;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.file.Tasks;
import dev.iguazu.executor.statistics.ColumnProfile;
import dev.iguazu.executor.statistics.SampledRows;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one table, with what is known of them. Each column is loaded, and measured, when it
 * is first needed. A column that is appended to stays open until it is next read, so a run of
 * INSERTs copies it once.
 */
final class TableData {
  private final String name;
  private final Function<List<ColumnDefinition>, StoredTable> source;
  private final Map<String, StoredColumn> packed = new HashMap<>();
  private final Map<String, ColumnBuilder> open = new HashMap<>();
  private final Map<String, ColumnStatistics> statistics = new ConcurrentHashMap<>();
  private final Map<List<String>, KeyIndex> indexes = new HashMap<>();
  private final Set<List<String>> uniqueColumns = new HashSet<>();
  private int @Nullable [] sampledRows;
  private int rows = -1;

  /** What was last handed out, whose indexes hold until rows are added. */
  private @Nullable StoredTable current;

  /** Takes a function that reads the columns it is given. */
  TableData(String name, Function<List<ColumnDefinition>, StoredTable> source) {
    this.name = name;
    this.source = source;
  }

  static TableData empty(Table table) {
    Map<String, StoredColumn> columns = new HashMap<>();
    table
        .columns()
        .forEach(each -> columns.put(each.name(), new ColumnBuilder(each.type()).build()));
    return new TableData(table.name(), _ -> new StoredTable(0, columns));
  }

  /** Returns the same rows, for changes that leave these alone. */
  TableData copy(Table table) {
    StoredTable all = load(table.columns());
    return new TableData(name, _ -> all);
  }

  StoredTable load(Collection<ColumnDefinition> columns) {
    List<ColumnDefinition> missing = new ArrayList<>();
    for (ColumnDefinition column : columns) {
      ColumnBuilder grown = open.get(column.name());
      if (grown != null) {
        packed.put(column.name(), grown.build());
        open.remove(column.name());
      } else if (!packed.containsKey(column.name())) {
        missing.add(column);
      }
    }
    if (rows < 0 || !missing.isEmpty()) {
      StoredTable read = source.apply(missing);
      if (rows >= 0 && rows != read.rowCount()) {
        throw new IguazuException("the file of table \"" + name + "\" changed while it was in use");
      }
      rows = read.rowCount();
      packed.putAll(read.columns());
    }
    current = current == null ? new StoredTable(rows, packed) : current.withColumns(packed);
    return current;
  }

  /** Returns whole columns, unpacked. */
  Vector[] read(List<ColumnDefinition> columns) {
    return load(columns).unpack(Lists.map(columns, ColumnDefinition::name));
  }

  TableStatistics statistics(Table table, Collection<ColumnDefinition> columns, int threads) {
    List<ColumnDefinition> key =
        table.keys().stream()
            .filter(each -> each.primary() && each.columns().size() == 1)
            .flatMap(each -> table.columns(each.columns()).stream())
            .toList();
    StoredTable stored = load(new LinkedHashSet<>(Lists.concatenate(key, List.copyOf(columns))));
    if (sampledRows == null) {
      sampledRows =
          SampledRows.choose(rows, key.isEmpty() ? null : stored.column(key.getFirst().name()));
    }
    int[] sampled = sampledRows;
    List<Runnable> measurements =
        columns.stream()
            .map(ColumnDefinition::name)
            .filter(column -> !statistics.containsKey(column))
            .<Runnable>map(column ->
                () -> statistics.put(column, ColumnProfile.of(stored.column(column), sampled)))
            .toList();
    Tasks.runAll(measurements, threads);
    return new TableStatistics(rows, statistics);
  }

  /** Adds rows, of which there is a vector for each column of the table. */
  void append(Table table, Vector[] added) {
    for (int i = 0; i < added.length; i++) {
      ColumnDefinition column = table.columns().get(i);
      ColumnBuilder builder = open.get(column.name());
      if (builder == null) {
        builder = new ColumnBuilder(column.type());
        appendTo(builder, read(List.of(column))[0]);
        open.put(column.name(), builder);
        packed.remove(column.name());
      }
      appendTo(builder, added[i]);
    }
    rows += added[0].size();
    current = null;
    statistics.clear();
    sampledRows = null;
  }

  private static void appendTo(ColumnBuilder builder, Vector values) {
    for (int row = 0; row < values.size(); row++) {
      builder.append(values.get(row));
    }
  }

  /** Fails if two rows agree in a key. It remembers only the answer, as an index is large. */
  void checkKey(Table table, List<String> key) {
    if (!uniqueColumns.contains(key) && !indexes.containsKey(key)) {
      if (!load(table.columns(key)).ascendsOn(key, /* strictly= */ true)) {
        buildIndex(table, key);
      }
      uniqueColumns.add(key);
    }
  }

  /** Returns the index of a key. Whoever appends rows adds them to it first. */
  KeyIndex index(Table table, List<String> key) {
    return indexes.computeIfAbsent(key, _ -> buildIndex(table, key));
  }

  /** Drops every index but those of the given keys. */
  void retainIndexes(List<Key> keys) {
    indexes.keySet().retainAll(keys.stream().map(Key::columns).toList());
    uniqueColumns.clear();
  }

  private KeyIndex buildIndex(Table table, List<String> key) {
    KeyIndex index = new KeyIndex(table.columns(key));
    Constraints.addUnique(index, table, key, read(table.columns(key)));
    return index;
  }
}
