package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A logical operator with its inputs: a multiset of rows, in no order.
 *
 * <p>Inside a subquery or a lateral join, an expression may read a column of a row around it. Keys,
 * orders, fields and the columns that a projection passes on are always the input's own.
 */
public sealed interface Relation
    permits Leaf,
        Filter,
        Project,
        Join,
        LateralJoin,
        JoinGraph,
        Aggregate,
        GroupingSets,
        Window,
        Limit,
        Series,
        UnionAll,
        SetOperation,
        Recursion,
        CustomRelation {

  /** Returns the columns of each row. */
  ColumnSet columns();

  List<Relation> inputs();

  /** Returns this operator over other inputs, given in the order of {@link #inputs}. */
  Relation withInputs(List<Relation> inputs);

  /** Whether this is a list of no rows. Other operators may turn out to give none too. */
  default boolean isEmpty() {
    return this instanceof ConstantRows constant && constant.rows().isEmpty();
  }

  /** Applies a function to each input. Returns this very object if none changes. */
  default Relation mapInputs(UnaryOperator<Relation> function) {
    List<Relation> inputs = inputs();
    List<Relation> mapped = Lists.mapKeepingIdentity(inputs, function);
    return Lists.same(mapped, inputs) ? this : withInputs(mapped);
  }

  /** Returns the expressions that the operator itself evaluates, its keys and fields included. */
  default List<Scalar> scalars() {
    return OperatorScalars.of(this);
  }

  /**
   * Applies a function to each of the operator's own expressions, but not to its keys and fields.
   * Returns this very object if none changes.
   */
  default Relation mapScalars(UnaryOperator<Scalar> function) {
    return new OperatorScalars(function).map(this);
  }

  /** Returns the columns that this tree reads from the rows around it. */
  default ColumnSet outerColumns() {
    List<Column> outer = new ArrayList<>();
    Set<Column> own = new HashSet<>();
    Deque<Relation> unvisited = new ArrayDeque<>(List.of(this));
    while (!unvisited.isEmpty()) {
      Relation operator = unvisited.pop();
      unvisited.addAll(operator.inputs());
      ColumnSet.readBy(operator.scalars()).forEach(outer::add);
      own.addAll(OperatorScalars.definedBy(operator));
      if (operator instanceof CommonTableScan scan) {
        outer.addAll(scan.table().outerColumns());
      }
    }
    outer.removeIf(own::contains);
    return ColumnSet.of(outer);
  }
}
