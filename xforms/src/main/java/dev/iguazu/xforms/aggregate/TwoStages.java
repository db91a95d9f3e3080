package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Fallibility;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.AggregateCall.Kind;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Splits an aggregate into partial results over any partition of each group, and a final stage that
 * combines them. FILTER is a CASE in the argument, and so goes to the first stage with it.
 *
 * @param isDeferred picks the calls that the final stage computes alone, from arguments that the
 *     first passes on. They lose their DISTINCT, which is then the first stage's job
 */
public record TwoStages(
    List<Column> keys, List<AggregateCall> calls, Predicate<AggregateCall> isDeferred) {
  /**
   * The calls of the final stage, on the partial results, and what turns theirs into the whole's.
   */
  public record Finish(List<AggregateCall> calls, List<Assignment> conversions) {}

  TwoStages(Aggregate whole, Predicate<AggregateCall> isDeferred) {
    this(whole.keys(), whole.calls(), isDeferred);
  }

  /**
   * Whether combining partial results gives exactly the call's. Doubles never do: the last digits
   * would depend on the plan, and rows that a join drops could overflow a partial sum.
   */
  public static boolean splits(AggregateCall call) {
    return !call.distinct()
        && switch (call.kind()) {
          case COUNT, MIN, MAX, ANY_VALUE, BOOL_AND, BOOL_OR -> true;
          case SUM, AVG -> !Fallibility.mayFailOn(call.kind(), call.arguments());
          default -> false;
        };
  }

  public List<AggregateCall> partialCalls() {
    return calls.stream()
        .filter(isDeferred.negate())
        .flatMap(call -> partialsOf(call).stream())
        .toList();
  }

  private static List<AggregateCall> partialsOf(AggregateCall call) {
    if (call.kind() != Kind.AVG) {
      return List.of(
          partial(call, call.kind(), call.column().derive("partial", call.column().type())));
    }
    return List.of(
        partial(
            call,
            Kind.SUM,
            call.column().deriveNamed("sum", call.arguments().getFirst().type().ofSum())),
        partial(call, Kind.COUNT, call.column().deriveNamed("count", DataType.BIGINT)));
  }

  private static AggregateCall partial(AggregateCall call, Kind kind, Column result) {
    return new AggregateCall(result, kind, call.arguments());
  }

  /** Returns the whole's result, given rows with its keys and the partial results. */
  Relation finish(Relation partials) {
    Finish last = finish();
    return Project.adding(new Aggregate(partials, keys, last.calls), last.conversions);
  }

  public Finish finish() {
    List<AggregateCall> combining = new ArrayList<>();
    List<Assignment> conversions = new ArrayList<>();
    for (AggregateCall call : calls) {
      Column result = call.column();
      List<Column> parts = partialsOf(call).stream().map(AggregateCall::column).toList();
      if (isDeferred.test(call)) {
        combining.add(new AggregateCall(result, call.kind(), call.arguments()));
      } else if (call.kind() == Kind.COUNT || call.kind() == Kind.AVG || isSumInBigint(call)) {
        List<AggregateCall> totals = Lists.map(parts, TwoStages::total);
        combining.addAll(totals);
        conversions.add(new Assignment(result, resultOf(call, totals)));
      } else {
        combining.add(new AggregateCall(result, call.kind(), List.copyOf(parts)));
      }
    }
    return new Finish(combining, conversions);
  }

  private static boolean isSumInBigint(AggregateCall call) {
    return call.kind() == Kind.SUM && call.column().type().equals(DataType.BIGINT);
  }

  private static AggregateCall total(Column part) {
    return new AggregateCall(part.derive("total", part.type().ofSum()), Kind.SUM, List.of(part));
  }

  private static Scalar resultOf(AggregateCall call, List<AggregateCall> totals) {
    Column first = totals.getFirst().column();
    return switch (call.kind()) {
      // It rounds as AVG does. Where the count is 0 the sum is NULL, and so is the quotient.
      case AVG ->
          new Arithmetic(
              Arithmetic.Operator.DIVIDE, first, totals.getLast().column(), call.column().type());
      // A sum of no counts is NULL, where a count of no rows is 0.
      case COUNT ->
          new Coalesce(List.of(new Cast(first, DataType.BIGINT), new Literal(0L, DataType.BIGINT)));
      default -> new Cast(first, DataType.BIGINT);
    };
  }
}
