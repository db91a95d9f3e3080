package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/** A join as the query wrote it, but that a right join is a left join with its sides swapped. */
public record Join(JoinType type, Relation left, Relation right, List<Scalar> conditions)
    implements Relation {
  public Join {
    conditions = List.copyOf(conditions);
  }

  /** Makes an inner join. */
  public Join(Relation left, Relation right, List<Scalar> conditions) {
    this(JoinType.INNER, left, right, conditions);
  }

  public boolean isInner() {
    return type.kind() == JoinKind.INNER;
  }

  public Join withConditions(List<Scalar> conditions) {
    return new Join(type, left, right, conditions);
  }

  @Override
  public ColumnSet columns() {
    return PassedColumns.of(this);
  }

  @Override
  public List<Relation> inputs() {
    return List.of(left, right);
  }

  @Override
  public Join withInputs(List<Relation> inputs) {
    return new Join(type, inputs.get(0), inputs.get(1), conditions);
  }
}
