package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Placeholder;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.memo.Group;
import dev.iguazu.xforms.Exploration;
import dev.iguazu.xforms.Pattern;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Aggregates one input of a join before joining it (eager aggregation).
 *
 * <pre>Aggregate(k, Join(a.j = b.j, a, b))  =>  Final(k, Join(a.j = b.j, Partial(a.j, a), b))</pre>
 *
 * The partial stage groups by all that the join and the keys read of a, so the rows that it merges
 * would have met the same partners. That input must not be padded: {@code COUNT(*)} over {@code b
 * LEFT JOIN a} counts a row that has no partial result. Nor may an argument be able to fail, as in
 * {@code SUM(1 / a.x)}, for it is now computed on rows that the join drops.
 */
public final class PushAggregateBelowJoin implements Exploration<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  @Override
  public String description() {
    return "Aggregates the input of a join that the aggregates read, before joining it";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Aggregate aggregate) {
    return !aggregate.keys().isEmpty()
        && aggregate.input() instanceof Placeholder input
        && input.definition() instanceof JoinGraph graph
        && !graph.isFullJoin()
        && aggregate.calls().stream().allMatch(TwoStages::splits)
        && AggregateCall.argumentsOf(aggregate.calls()).stream()
            .allMatch(PushAggregateBelowJoin::cannotFail);
  }

  @Override
  public Relation transform(Aggregate aggregate) {
    JoinGraph graph = (JoinGraph) ((Placeholder) aggregate.input()).definition();
    // Each alternative costs a join search, so only the largest input is tried, and only once.
    List<Relation> inner =
        IntStream.range(0, graph.inputs().size())
            .filter(position -> graph.attachmentOf(position) == null)
            .mapToObj(graph.inputs()::get)
            .toList();
    Relation largest =
        Collections.max(
            inner, Comparator.comparingDouble(input -> ((Group) input).estimate().rows()));
    ColumnSet keys =
        ColumnSet.readBy(graph.scalars()).union(aggregate.keys()).intersection(largest.columns());
    TwoStages stages = new TwoStages(aggregate, call -> isUnaffected(call, largest));
    ColumnSet arguments = ColumnSet.readBy(AggregateCall.argumentsOf(stages.partialCalls()));
    if (keys.isEmpty()
        || !largest.columns().containsAll(arguments)
        || !keys.stream().allMatch(PushAggregateBelowJoin::equalMeansAlike)
        || inner.stream().anyMatch(PushAggregateBelowJoin::isAggregate)
        || !EarlyGrouping.mayPay(largest, keys)) {
      return aggregate;
    }
    Aggregate partial = new Aggregate(largest, List.copyOf(keys), stages.partialCalls());
    List<Relation> inputs = new ArrayList<>(graph.inputs());
    inputs.set(inputs.indexOf(largest), partial);
    ColumnSet read = ColumnSet.readBy(aggregate.scalars());
    ColumnSet columns = read.minus(arguments).union(aggregate.keys());
    return stages.finish(
        graph.withInputs(inputs).withColumns(columns.union(partial.columns().minus(keys))));
  }

  /** Whether a call reads only the other inputs, and does not care how often it sees a value. */
  private static boolean isUnaffected(AggregateCall call, Relation input) {
    return call.kind() != AggregateCall.Kind.COUNT
        && call.kind() != AggregateCall.Kind.SUM
        && ColumnSet.readBy(call.arguments()).intersection(input.columns()).isEmpty();
  }

  private static boolean isAggregate(Relation input) {
    return ((Placeholder) input).definition() instanceof Aggregate;
  }

  /** Grouping merges 0 with -0 and a day with 24 hours, which a condition could tell apart. */
  private static boolean equalMeansAlike(Column key) {
    return key.type().kind() != TypeKind.DOUBLE && key.type().kind() != TypeKind.INTERVAL;
  }

  /** A decimal result has as many digits as it can need, unless those are more than there are. */
  private static boolean cannotFail(Scalar scalar) {
    return switch (scalar) {
      case Column column -> true;
      case Literal literal -> true;
      case Arithmetic(var operator, Scalar left, Scalar right, DataType type) ->
          operator != Arithmetic.Operator.DIVIDE
              && operator != Arithmetic.Operator.MODULO
              && type.kind() == TypeKind.DECIMAL
              && type.precision() < DataType.MAX_PRECISION
              && cannotFail(left)
              && cannotFail(right);
      default -> false;
    };
  }
}
