package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.GroupingSets;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Copies;
import java.util.List;

/**
 * Keeps a subquery under a CASE from failing for the rows that do not reach it, as it is computed
 * for all of them at once.
 *
 * <p>An expression that may fail is put under a CASE of its own. A part that is computed as a
 * whole, whatever the outer row, is <em>gated</em> instead: crossed with a relation that is empty
 * unless some row reaches the subquery. A join with an empty input does not fail for its other one.
 *
 * @param reached the outer column that says whether a row reaches the subquery
 */
record Guard(Column reached, Copies copies) {
  /** Returns the very same query if it cannot fail. Else it may give no rows where not reached. */
  Relation around(Relation query) {
    return query.outerColumns().isEmpty() ? gated(query) : inside(query);
  }

  Scalar around(Scalar scalar) {
    return Fallibility.mayFailItself(scalar) ? ifReached(scalar) : scalar.mapOperands(this::around);
  }

  private Relation inside(Relation tree) {
    // A derived table's select list should see only the rows that belong to an outer row.
    if (tree instanceof Filter(Project project, List<Scalar> conditions)
        && Trees.subqueriesOf(Lists.concatenate(conditions, project.scalars())).isEmpty()) {
      List<Scalar> below = Lists.map(conditions, each -> each.substitute(project.definitions()));
      return inside(project.mapInputs(input -> new Filter(input, below)));
    }
    boolean isWhole =
        tree instanceof CommonTableScan || tree instanceof Limit || tree instanceof Recursion;
    if (isWhole && tree.outerColumns().isEmpty()) {
      return gated(tree);
    }
    Relation operator = tree.mapInputs(this::inside);
    if (operator instanceof Recursion loop) {
      operator =
          loop.withInputs(List.of(onlyIfReached(loop.anchor().relation()), loop.step().relation()));
    }
    List<Scalar> risky = riskyArguments(operator);
    return operator.mapScalars(
        scalar -> risky.contains(scalar) ? ifReached(scalar) : around(scalar));
  }

  /** Returns the values on which the operator itself may fail, and does not if they are NULL. */
  private static List<Scalar> riskyArguments(Relation operator) {
    return switch (operator) {
      case Aggregate groups -> riskyArguments(groups.calls());
      case GroupingSets sets -> riskyArguments(sets.calls());
      case Window window ->
          window.calls().stream()
              .filter(call -> Fallibility.mayFailOn(call.function(), call.arguments()))
              .flatMap(call -> call.arguments().stream())
              .toList();
      case Series series -> List.of(series.step());
      default -> List.of();
    };
  }

  private static List<Scalar> riskyArguments(List<AggregateCall> calls) {
    return calls.stream()
        .filter(call -> Fallibility.mayFailOn(call.kind(), call.arguments()))
        .map(call -> call.arguments().getFirst())
        .toList();
  }

  private Relation gated(Relation tree) {
    if (!Fallibility.mayFail(tree)) {
      return tree;
    }
    // Reading the outer column makes unnesting join its values here, not lift the filter away.
    Assignment open = new Assignment(copies.of(reached), reached);
    return new Join(
        tree, new Project(onlyIfReached(ConstantRows.SINGLE), List.of(open)), List.of());
  }

  private Relation onlyIfReached(Relation rows) {
    return new Filter(rows, List.of(reached));
  }

  private Scalar ifReached(Scalar scalar) {
    return new Case(List.of(new Case.Branch(reached, scalar)), new Literal(null, scalar.type()));
  }
}
