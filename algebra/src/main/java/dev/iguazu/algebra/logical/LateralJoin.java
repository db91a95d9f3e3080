package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * A join, never a full one, whose right side reads the left row as if evaluated again for each.
 * Unnesting turns it into ordinary joins. It is a class apart so that no rule mistakes it for one.
 */
public record LateralJoin(Join join) implements Relation {
  @Override
  public ColumnSet columns() {
    return join.columns();
  }

  @Override
  public List<Relation> inputs() {
    return join.inputs();
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new LateralJoin(join.withInputs(inputs));
  }
}
