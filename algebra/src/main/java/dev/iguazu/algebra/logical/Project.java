package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/** For each input row, one row of exactly the assigned columns, none of which is assigned twice. */
public record Project(Relation input, List<Assignment> assignments) implements Relation {
  public Project {
    assignments = List.copyOf(assignments);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(assignments.stream().map(Assignment::column).toList());
  }

  @Override
  public List<Relation> inputs() {
    return List.of(input);
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Project(inputs.getFirst(), assignments);
  }
}
