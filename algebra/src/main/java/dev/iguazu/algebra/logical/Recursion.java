package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * WITH RECURSIVE: the anchor's rows, and those of the step until it gives none. Each time, the step
 * reads the rows of the time before from a buffer. All fields at one position have the same type.
 *
 * @param distinct whether a row that has been given before is dropped
 */
public record Recursion(
    Buffer buffer, Branch anchor, Branch step, List<Column> fields, boolean distinct)
    implements Relation {
  public Recursion {
    fields = List.copyOf(fields);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }

  @Override
  public List<Relation> inputs() {
    return List.of(anchor.relation(), step.relation());
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new Recursion(
        buffer, anchor.over(inputs.get(0)), step.over(inputs.get(1)), fields, distinct);
  }
}
