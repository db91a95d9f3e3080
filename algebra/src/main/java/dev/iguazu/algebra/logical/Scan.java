package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * The rows of a table that meet all the conditions.
 *
 * @param columns the columns to read, those of the conditions included, named as in the table
 */
public record Scan(Table table, String alias, ColumnSet columns, List<Scalar> conditions)
    implements Leaf {
  public Scan {
    conditions = List.copyOf(conditions);
  }

  public Scan withConditions(List<Scalar> conditions) {
    return new Scan(table, alias, columns, conditions);
  }
}
