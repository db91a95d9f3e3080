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

  /** Whether it reads a result of another window. */
  public boolean reads(Window other) {
    ColumnSet read = ColumnSet.readBy(scalars());
    return other.calls.stream().map(WindowCall::column).anyMatch(read::contains);
  }

  @Override
  public ColumnSet columns() {
    return PassedColumns.of(this);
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
