package dev.iguazu.benchmarks;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** DuckDB with a workload's tables in memory. */
public final class LoadedDuckDb {
  private LoadedDuckDb() {}

  /** How DuckDB keeps the tables. Compression speeds some queries up and slows others. */
  public enum Form {
    /** With all their columns. */
    WHOLE,
    /** With all their columns, and the keys of the schema. */
    KEYED,
    /** Without the columns that no query names, so that both engines fit in memory. */
    NARROW,
    NARROW_AND_COMPRESSED
  }

  public static DuckDb of(StoredWorkload workload, int threads, Form form)
      throws IOException, SQLException {
    DuckDb database = new DuckDb();
    database.execute("SET threads = " + threads + "; SET temp_directory = ''");
    database.execute(
        "ATTACH ':memory:' AS w"
            + (form == Form.NARROW_AND_COMPRESSED ? " (COMPRESS)" : "")
            + "; USE w");
    String text = String.join(" ", workload.queries().values()).toLowerCase(Locale.ROOT);
    for (Table table : workload.catalog().schema().tables()) {
      Path parquet = workload.folder().resolve(table.name() + ".parquet");
      boolean isParquet = Files.exists(parquet);
      List<String> named = table.columnNames().stream().filter(text::contains).toList();
      Table kept =
          form == Form.WHOLE || form == Form.KEYED || !isParquet || named.isEmpty()
              ? table
              : new Table(table.name(), table.columns(named));
      database.execute(Tables.definitionOf(kept, form == Form.KEYED ? table.keys() : List.of()));
      database.execute(
          isParquet
              ? "INSERT INTO %s SELECT %s FROM %s"
                  .formatted(
                      table.name(), String.join(", ", kept.columnNames()), Tables.quoted(parquet))
              : "COPY %s FROM %s (HEADER, ALLOW_QUOTED_NULLS false)"
                  .formatted(
                      table.name(), Tables.quoted(parquet.resolveSibling(table.name() + ".csv"))));
    }
    database.execute("ANALYZE; CHECKPOINT");
    return database;
  }
}
