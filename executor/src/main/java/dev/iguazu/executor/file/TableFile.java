package dev.iguazu.executor.file;

import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.executor.storage.StoredTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file, or a folder of files, that holds one table. */
public sealed interface TableFile permits CsvFile, ParquetFile, ParquetFolder {
  /** Returns the columns as the file itself names and types them. */
  List<ColumnDefinition> describe();

  /**
   * Reads some of a table's columns, or with none just counts its rows. Each value must fit its
   * column exactly.
   */
  StoredTable read(Table table, List<ColumnDefinition> wanted, int threads);

  /** Returns the partitions that can be read apart, or null if there are none. */
  default @Nullable Partitioning partitioning(Table table) {
    return null;
  }

  /** Returns at least the rows of some of those partitions. */
  default TableFile only(List<Partition> partitions) {
    return this;
  }
}
