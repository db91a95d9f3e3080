package dev.iguazu.benchmarks;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** DuckDB with a workload's tables in memory. */
final class LoadedDuckDb {
  private LoadedDuckDb() {}

  /** Takes whether to compress the tables, which speeds some queries up and slows others. */
  static DuckDb of(StoredWorkload workload, int threads, boolean compresses)
      throws IOException, SQLException {
    DuckDb database = new DuckDb();
    database.execute("SET threads = " + threads + "; SET temp_directory = ''");
    database.execute("ATTACH ':memory:' AS w" + (compresses ? " (COMPRESS)" : "") + "; USE w");
    for (Table table : workload.catalog().schema().tables()) {
      // Its hash joins use no key, and the indexes of keys would only add to its memory and load
      // time.
      database.execute(Tables.definitionOf(table, List.of()));
      Path parquet = workload.folder().resolve(table.name() + ".parquet");
      String file =
          Files.exists(parquet)
              ? Tables.quoted(parquet)
              : Tables.quoted(parquet.resolveSibling(table.name() + ".csv"))
                  + " (HEADER, ALLOW_QUOTED_NULLS false)";
      database.execute("COPY " + table.name() + " FROM " + file);
    }
    database.execute("ANALYZE; CHECKPOINT");
    return database;
  }
}
