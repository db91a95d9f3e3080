package dev.iguazu.executor;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.pipeline.Source;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a stored table, less the blocks whose bounds show that no row would pass. */
final class TableSource implements Source.Skipping {
  /** A condition that compares a column with a constant. */
  private record Bound(StoredColumn column, Comparison.Operator operator, Vector constant) {}

  private final List<Bound> bounds = new ArrayList<>();

  private TableSource() {}

  static Source of(StoredTable table, TableScan scan, ColumnSet columns) {
    Map<Column, StoredColumn> stored = new HashMap<>();
    for (Column column : columns) {
      StoredColumn data = table.column(scan.read().definitionOf(column).name());
      if (!data.type().equals(column.type())) {
        throw new IguazuException(
            "column \"" + column + "\" is " + column.type() + ", but its data is " + data.type());
      }
      stored.put(column, data);
    }
    TableSource skipping = new TableSource();
    for (Scalar condition : And.conjuncts(And.of(scan.conditions()))) {
      if (condition instanceof Comparison comparison) {
        skipping.addBound(comparison, stored);
        skipping.addBound(comparison.mirrored(), stored);
      }
    }
    return new Source(stored, 0, table.rowCount(), skipping);
  }

  private void addBound(Comparison comparison, Map<Column, StoredColumn> stored) {
    if (comparison.left() instanceof Column column
        && comparison.right() instanceof Literal literal) {
      Vector constant = Vector.of(literal.type(), List.of(literal));
      bounds.add(new Bound(requireNonNull(stored.get(column)), comparison.operator(), constant));
    }
  }

  @Override
  public boolean skips(int from, int to) {
    int lastBlock = (to - 1) / StoredColumn.BLOCK_ROWS;
    for (int block = from / StoredColumn.BLOCK_ROWS; block <= lastBlock; block++) {
      if (mayPass(block)) {
        return false;
      }
    }
    return true;
  }

  private boolean mayPass(int block) {
    for (Bound bound : bounds) {
      if (!bound.column.mayHold(block, bound.operator, bound.constant)) {
        return false;
      }
    }
    return true;
  }
}
