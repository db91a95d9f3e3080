package dev.iguazu.planner;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.statistics.TableStatistics;
import java.util.Optional;

/**
 * A host's own catalog, which may change at any time. It is asked from many threads, for each table
 * of each query, cached or not. So it should answer quickly, and with the same objects for as long
 * as nothing changes.
 */
public interface TableSource {
  /** Finds a table. A name that was not quoted comes in lower case. */
  Optional<Table> table(String name);

  /** Takes the name that the table itself has, or that a foreign key refers to. */
  default Optional<TableStatistics> statistics(String table) {
    return Optional.empty();
  }
}
