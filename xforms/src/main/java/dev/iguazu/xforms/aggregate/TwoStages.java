package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.AggregateCall.Kind;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * Splits an aggregate into partial results over any partition of each group, and a final stage that
 * combines them.
 *
 * @param isDeferred picks the calls that the final stage computes alone, from arguments that the
 *     first passes on. They lose their DISTINCT, which is then the first stage's job
 */
record TwoStages(Aggregate whole, Predicate<AggregateCall> isDeferred) {
  /** Leaves room for a million of the largest values, so that no partial sum overflows. */
  private static final int MOST_SUMMED_DIGITS = DataType.MAX_PRECISION - 6;

  /** The type of a sum of bigints. */
  private static final DataType WIDE_INTEGER = DataType.decimal(DataType.MAX_PRECISION, 0);

  /** Whether combining partial results gives exactly the call's. Doubles would round otherwise. */
  static boolean splits(AggregateCall call) {
    return !call.distinct()
        && switch (call.kind()) {
          case COUNT, MIN, MAX, ANY_VALUE, BOOL_AND, BOOL_OR -> true;
          case SUM -> isSummedExactly(call.arguments().getFirst().type());
          default -> false;
        };
  }

  private static boolean isSummedExactly(DataType type) {
    return type.kind().isInteger()
        || (type.kind() == TypeKind.DECIMAL && type.precision() <= MOST_SUMMED_DIGITS);
  }

  List<AggregateCall> partialCalls() {
    return whole.calls().stream()
        .filter(isDeferred.negate())
        .map(call -> new AggregateCall(partialOf(call), call.kind(), call.arguments()))
        .toList();
  }

  /** Returns the whole's result, given rows with its keys and the partial results. */
  Relation finish(Relation partials) {
    List<AggregateCall> calls = new ArrayList<>();
    List<Assignment> conversions = new ArrayList<>();
    for (AggregateCall call : whole.calls()) {
      Column result = call.column();
      List<Scalar> partial = List.of(partialOf(call));
      if (isDeferred.test(call)) {
        calls.add(new AggregateCall(result, call.kind(), call.arguments()));
      } else if (call.kind() == Kind.COUNT || isSumInBigint(call)) {
        Column total = result.derive("total", WIDE_INTEGER);
        calls.add(new AggregateCall(total, Kind.SUM, partial));
        conversions.add(new Assignment(result, asResultOf(call, total)));
      } else {
        calls.add(new AggregateCall(result, call.kind(), partial));
      }
    }
    return Project.adding(new Aggregate(partials, whole.keys(), calls), conversions);
  }

  private static boolean isSumInBigint(AggregateCall call) {
    return call.kind() == Kind.SUM && call.column().type().equals(DataType.BIGINT);
  }

  /** A sum of no counts is NULL, where a count of no rows is 0. */
  private static Scalar asResultOf(AggregateCall call, Column total) {
    Scalar value = new Cast(total, DataType.BIGINT);
    return call.kind() == Kind.COUNT
        ? new Coalesce(List.of(value, new Literal(0L, DataType.BIGINT)))
        : value;
  }

  private static Column partialOf(AggregateCall call) {
    return call.column().derive("partial", call.column().type());
  }
}
