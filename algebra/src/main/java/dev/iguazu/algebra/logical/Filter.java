package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/** The rows for which all the conditions are true. */
public record Filter(Relation input, List<Scalar> conditions) implements Relation {
  public Filter {
    conditions = List.copyOf(conditions);
  }

  /** Returns the input under a filter, or as it is if there are no conditions. */
  public static Relation over(Relation input, List<Scalar> conditions) {
    return conditions.isEmpty() ? input : new Filter(input, conditions);
  }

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
    return new Filter(inputs.getFirst(), conditions);
  }
}
