package dev.iguazu.executor.file;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.executor.storage.StoredTable;
import java.util.List;

/** A file that holds one table. */
public sealed interface TableFile permits CsvFile, ParquetFile {
  /** Returns the columns as the file itself names and types them. */
  List<ColumnDefinition> describe();

  /**
   * Reads some of a table's columns, or with none just counts its rows. Each value must fit its
   * column exactly.
   */
  StoredTable read(Table table, List<ColumnDefinition> wanted, int threads);
}
