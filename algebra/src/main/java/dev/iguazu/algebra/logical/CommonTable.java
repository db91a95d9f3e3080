package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A relation that a query may read in several places, such as one of WITH. It equals only itself,
 * so that a walk over a query can visit it once however often it is read.
 */
public final class CommonTable {
  /** Whether the query has said how it is to be computed. */
  public enum Sharing {
    BY_COST,
    MATERIALIZED,
    NOT_MATERIALIZED
  }

  private final String name;
  private final Branch definition;
  private final Sharing sharing;
  private final ColumnSet outerColumns;
  private final Set<Buffer> outerBuffers = new HashSet<>();

  public CommonTable(String name, Branch definition, Sharing sharing) {
    this.name = name;
    this.definition = definition;
    this.sharing = sharing;
    this.outerColumns = definition.relation().outerColumns();
    List<Buffer> own = new ArrayList<>();
    for (Relation operator : Trees.operators(definition.relation())) {
      switch (operator) {
        case BufferScan scan -> outerBuffers.add(scan.buffer());
        case CommonTableScan scan -> outerBuffers.addAll(scan.table().outerBuffers);
        case Recursion loop -> own.add(loop.buffer());
        default -> {}
      }
    }
    own.forEach(outerBuffers::remove);
  }

  public String name() {
    return name;
  }

  public Branch definition() {
    return definition;
  }

  public Sharing sharing() {
    return sharing;
  }

  /** Returns what its definition reads of the rows around it. */
  public ColumnSet outerColumns() {
    return outerColumns;
  }

  /**
   * Whether its rows are the same wherever it is read: it reads no outer row or outer recursion.
   */
  public boolean isSelfContained() {
    return outerColumns.isEmpty() && outerBuffers.isEmpty();
  }

  @Override
  public String toString() {
    return name;
  }
}
