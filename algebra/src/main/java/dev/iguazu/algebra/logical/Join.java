package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/** An inner join as the query wrote it: the pairs of rows that meet all the conditions. */
public record Join(Relation left, Relation right, List<Scalar> conditions) implements Relation {
  public Join {
    conditions = List.copyOf(conditions);
  }

  @Override
  public ColumnSet columns() {
    return left.columns().union(right.columns());
  }

  @Override
  public List<Relation> inputs() {
    return List.of(left, right);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Join(inputs.get(0), inputs.get(1), conditions);
  }
}
