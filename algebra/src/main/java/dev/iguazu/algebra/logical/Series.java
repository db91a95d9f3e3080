package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * Each input row, once for each integer from {@code start} to {@code stop} inclusive by {@code
 * step}. A NULL among the three gives no row, and a step of zero is an error.
 */
public record Series(Relation input, Column column, Scalar start, Scalar stop, Scalar step)
    implements Relation {
  @Override
  public ColumnSet columns() {
    return input.columns().union(List.of(column));
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Series(inputs.getFirst(), column, start, stop, step);
  }
}
