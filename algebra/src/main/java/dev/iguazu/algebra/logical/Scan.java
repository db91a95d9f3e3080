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
    implements Relation {
  public Scan {
    conditions = List.copyOf(conditions);
  }

  @Override
  public List<Relation> inputs() {
    return List.of();
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return this;
  }

  public Scan withConditions(List<Scalar> conditions) {
    return new Scan(table, alias, columns, conditions);
  }
}
