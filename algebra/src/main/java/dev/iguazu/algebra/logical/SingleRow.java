package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/** One row of no columns: the input of a SELECT without FROM. */
public record SingleRow() implements Relation {
  @Override
  public ColumnSet columns() {
    return ColumnSet.EMPTY;
  }

  @Override
  public List<Relation> inputs() {
    return List.of();
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return this;
  }
}
