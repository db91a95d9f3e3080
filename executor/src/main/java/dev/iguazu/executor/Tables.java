package dev.iguazu.executor;

import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.executor.storage.StoredTable;
import java.util.List;

/** Gives a running plan its tables. It is called on the thread that runs the plan. */
@FunctionalInterface
public interface Tables {
  StoredTable named(String table);

  /** Returns a table with at least the rows of some of its partitions. */
  default StoredTable partitions(Table table, List<Partition> wanted) {
    return named(table.name());
  }
}
