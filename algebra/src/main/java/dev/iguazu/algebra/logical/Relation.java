package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A logical operator with its inputs: a multiset of rows, in no order. */
public sealed interface Relation
    permits Scan, SingleRow, Filter, Project, Join, JoinGraph, Aggregate, Limit, Placeholder {

  /** Returns the columns of each row. */
  ColumnSet columns();

  List<Relation> inputs();

  /** Returns the expressions that the operator itself evaluates. */
  default List<Scalar> scalars() {
    return switch (this) {
      case Scan scan -> scan.conditions();
      case Filter filter -> filter.conditions();
      case Project project -> project.assignments().stream().map(Assignment::value).toList();
      case Join join -> join.conditions();
      case JoinGraph graph -> {
        List<Scalar> scalars = new ArrayList<>(graph.conditions());
        graph.equivalences().forEach(scalars::addAll);
        yield scalars;
      }
      case Aggregate aggregate ->
          Lists.concatenate(aggregate.keys(), AggregateCall.argumentsOf(aggregate.calls()));
      case Limit limit -> List.copyOf(limit.ordering().columns());
      case SingleRow row -> List.of();
      case Placeholder placeholder -> List.of();
    };
  }

  /** Returns this operator over other inputs, given in the order of {@link #inputs}. */
  Relation withInputs(List<Relation> inputs);

  /** Applies a function to each input. Returns this very object if none changes. */
  default Relation mapInputs(UnaryOperator<Relation> function) {
    List<Relation> inputs = inputs();
    List<Relation> mapped = Lists.mapKeepingIdentity(inputs, function);
    return Lists.same(mapped, inputs) ? this : withInputs(mapped);
  }
}
