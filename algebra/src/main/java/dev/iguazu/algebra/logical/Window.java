package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.WindowCall;
import java.util.List;

/** Each input row with the results of functions over the rows that share its partition. */
public record Window(
    Relation input, List<Column> partition, Ordering ordering, List<WindowCall> calls)
    implements Relation {
  public Window {
    partition = List.copyOf(partition);
    calls = List.copyOf(calls);
  }

  @Override
  public ColumnSet columns() {
    return input.columns().union(calls.stream().map(WindowCall::column).toList());
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Window(inputs.getFirst(), partition, ordering, calls);
  }
}
