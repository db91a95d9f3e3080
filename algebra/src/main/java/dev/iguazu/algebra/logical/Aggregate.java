package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/** One row for each value of the keys, NULLs grouped together. With no keys, always one row. */
public record Aggregate(Relation input, List<Column> keys, List<AggregateCall> calls)
    implements Relation {
  public Aggregate {
    keys = List.copyOf(keys);
    calls = List.copyOf(calls);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(keys).union(ColumnSet.of(calls, AggregateCall::column));
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Aggregate(inputs.getFirst(), keys, calls);
  }
}
