package dev.iguazu.engine;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.executor.file.DataFolder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Measures every table of a data folder. It holds one table in memory at a time. */
public final class Analysis {
  private final Path data;
  private final Schema schema;
  private final int threads;

  /** Lists the tables, with the schema's types for those that it declares. */
  public Analysis(Path data, Schema schema, int threads) {
    if (threads < 1) {
      throw new IguazuException("the number of threads must be at least 1, not " + threads);
    }
    this.data = data;
    this.schema = schema;
    this.threads = threads;
    DataFolder folder = new DataFolder(data);
    if (folder.tableNames().isEmpty()) {
      throw new IguazuException(data + " holds no Parquet, CSV or TSV file");
    }
  }

  public Set<String> tableNames() {
    return new DataFolder(data).tableNames();
  }

  /** Measures the tables in order of name, and reports each name before it starts on that table. */
  public Statistics run(Consumer<String> starting) {
    Map<String, TableStatistics> measured = new HashMap<>();
    for (String name : tableNames()) {
      starting.accept(name);
      FileTables files = new FileTables(new DataFolder(data), threads);
      Table table =
          schema.tables().stream()
              .filter(each -> each.name().equalsIgnoreCase(name))
              .findFirst()
              .or(() -> files.describe(name))
              .orElseThrow();
      measured.put(table.name(), files.dataOf(table).statistics(table, table.columns(), threads));
    }
    return new Statistics(measured);
  }
}
