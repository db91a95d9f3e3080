package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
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

  /** Sorts once for a whole tree of joins, which can be thousands deep. */
  @Override
  public ColumnSet columns() {
    List<Column> found = new ArrayList<>();
    List<Relation> unvisited = new ArrayList<>(List.of(this));
    while (!unvisited.isEmpty()) {
      Relation next = unvisited.removeLast();
      switch (next) {
        case Join join -> {
          if (join.type.mark() != null) {
            found.add(join.type.mark());
          }
          if (join.type.kind().keepsRight()) {
            unvisited.add(join.right);
          }
          if (join.type.kind().keepsLeft()) {
            unvisited.add(join.left);
          }
        }
        case LateralJoin lateral -> unvisited.add(lateral.join());
        case Filter filter -> unvisited.add(filter.input());
        default -> found.addAll(next.columns());
      }
    }
    return ColumnSet.of(found);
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
