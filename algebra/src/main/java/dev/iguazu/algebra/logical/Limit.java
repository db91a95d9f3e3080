package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * The {@code count} rows that follow the first {@code offset} when the input is in the given order.
 * The order only chooses the rows; whoever needs them in it must still require it.
 */
public record Limit(Relation input, Ordering ordering, long offset, long count)
    implements Relation {
  /** The count of an OFFSET without a LIMIT. */
  public static final long ALL = Long.MAX_VALUE;

  @Override
  public ColumnSet columns() {
    return input.columns();
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Limit(inputs.getFirst(), ordering, offset, count);
  }
}
