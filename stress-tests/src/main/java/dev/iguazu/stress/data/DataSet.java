package dev.iguazu.stress.data;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.executor.file.AtomicFile;
import dev.iguazu.executor.file.FileFailure;
import dev.iguazu.executor.file.Tasks;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Generated tables, each listed after those that it refers to. */
public final class DataSet {
  /** The name of the file that holds the DDL. */
  public static final String SCHEMA_FILE = "schema.sql";

  private static final double MIN_SCALE = 0.001;
  private static final double MAX_SCALE = 1000;

  private final List<GeneratedTable<?>> tables;

  DataSet(List<GeneratedTable<?>> tables) {
    this.tables = List.copyOf(tables);
  }

  static void checkScale(double scale) {
    if (!(scale >= MIN_SCALE && scale <= MAX_SCALE)) {
      throw new IguazuException(
          "the scale must be from " + MIN_SCALE + " to " + (int) MAX_SCALE + ", not " + scale);
    }
  }

  /** Returns a CREATE TABLE statement, with keys, for each table. */
  public String ddl() {
    return tables.stream().map(GeneratedTable::ddl).collect(Collectors.joining("\n"));
  }

  /** Writes a Parquet file for each table, all at once, and then {@link #SCHEMA_FILE}. */
  public void writeTo(Path folder) {
    try {
      Files.createDirectories(folder);
    } catch (IOException e) {
      throw FileFailure.writing(folder, e);
    }
    writeTables(folder);
    AtomicFile.write(folder.resolve(SCHEMA_FILE), out -> out.write(ddl()));
  }

  private void writeTables(Path folder) {
    List<Runnable> writes = new ArrayList<>();
    // The large tables are listed last and should start first.
    for (GeneratedTable<?> table : tables.reversed()) {
      writes.add(() -> write(table, folder.resolve(table.name() + ".parquet")));
    }
    Tasks.runAll(writes, Runtime.getRuntime().availableProcessors());
  }

  private static void write(GeneratedTable<?> table, Path file) {
    try {
      ParquetTableWriter.write(table, file);
    } catch (IOException e) {
      throw FileFailure.writing(file, e);
    }
  }
}
