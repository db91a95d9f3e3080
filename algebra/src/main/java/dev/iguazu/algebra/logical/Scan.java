package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * The rows of a table that meet all the conditions.
 *
 * @param read the columns to read, those of the conditions included
 */
public record Scan(ScannedColumns read, String alias, List<Scalar> conditions) implements Leaf {
  public Scan {
    conditions = List.copyOf(conditions);
  }

  public Table table() {
    return read.table();
  }

  @Override
  public ColumnSet columns() {
    return read.columns();
  }

  public Scan withConditions(List<Scalar> conditions) {
    return new Scan(read, alias, conditions);
  }
}
