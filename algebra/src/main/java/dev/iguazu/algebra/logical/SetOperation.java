package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * INTERSECT or EXCEPT of two branches with equal types, under which NULLs are equal. Its columns
 * are the left branch's fields. UNION is an {@link Aggregate} over a {@link UnionAll}.
 */
public record SetOperation(Kind kind, boolean all, Branch left, Branch right) implements Relation {
  /** The two operations. */
  public enum Kind {
    INTERSECT,
    EXCEPT
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(left.fields());
  }

  @Override
  public List<Relation> inputs() {
    return List.of(left.relation(), right.relation());
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new SetOperation(kind, all, left.over(inputs.get(0)), right.over(inputs.get(1)));
  }
}
