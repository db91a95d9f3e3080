package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** For each input row, one row of exactly the assigned columns, none of which is assigned twice. */
public record Project(Relation input, List<Assignment> assignments) implements Relation {
  public Project {
    assignments = List.copyOf(assignments);
  }

  /** Returns the input with more columns, or as it is if there are none to add. */
  public static Relation adding(Relation input, List<Assignment> added) {
    return added.isEmpty()
        ? input
        : new Project(input, Lists.concatenate(keeping(input, input.columns()).assignments, added));
  }

  public static Project keeping(Relation input, ColumnSet columns) {
    return new Project(input, columns.stream().map(Assignment::passing).toList());
  }

  /** Whether it computes and renames nothing, and at most drops columns. */
  public boolean onlyPassesOn() {
    return Lists.all(assignments, Assignment::isPassing);
  }

  /** Returns the value of each column. */
  public Map<Column, Scalar> definitions() {
    Map<Column, Scalar> definitions = new HashMap<>();
    assignments.forEach(each -> definitions.put(each.column(), each.value()));
    return definitions;
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(assignments, Assignment::column);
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
