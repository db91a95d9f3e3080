package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import java.util.List;

/** Rows that the query lists, each with a value for each of the fields, of that field's type. */
public record ConstantRows(List<Column> fields, List<List<Literal>> rows) implements Leaf {
  /** One row of no columns: the input of a SELECT without FROM. */
  public static final ConstantRows SINGLE = new ConstantRows(List.of(), List.of(List.of()));

  public ConstantRows {
    fields = List.copyOf(fields);
    rows = List.copyOf(rows);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }
}
