package dev.iguazu.executor;

import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.WindowCall;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Computes a window function by asking of every row whether it is in the frame. */
final class ReferenceWindow {
  private final List<Map<Column, Object>> partition;
  private final Ordering ordering;
  private final int[] groups;

  ReferenceWindow(List<Map<Column, Object>> partition, Ordering ordering) {
    this.partition = partition;
    this.ordering = ordering;
    this.groups = new int[partition.size()];
    for (int i = 1; i < groups.length; i++) {
      int sign = Reference.order(ordering).compare(partition.get(i - 1), partition.get(i));
      groups[i] = groups[i - 1] + (sign == 0 ? 0 : 1);
    }
  }

  Object compute(WindowCall call, int row) {
    List<Map<Column, Object>> frame =
        IntStream.range(0, groups.length)
            .filter(other -> isInFrame(call.frame(), row, other))
            .mapToObj(partition::get)
            .toList();
    return switch (call.function()) {
      case AggregateCall.Kind kind ->
          Reference.aggregate(
              frame,
              new AggregateCall(
                  call.column(), kind, call.arguments(), call.distinct(), Ordering.ANY));
      case WindowCall.Positional function -> positional(function, call.arguments(), frame, row);
    };
  }

  private Object positional(
      WindowCall.Positional function,
      List<Scalar> arguments,
      List<Map<Column, Object>> frame,
      int row) {
    long before = Arrays.stream(groups).filter(group -> group < groups[row]).count();
    long upTo = Arrays.stream(groups).filter(group -> group <= groups[row]).count();
    return switch (function) {
      case ROW_NUMBER -> (Object) (row + 1L);
      case RANK -> before + 1;
      case DENSE_RANK -> groups[row] + 1L;
      case PERCENT_RANK -> groups.length == 1 ? 0.0 : (double) before / (groups.length - 1);
      case CUME_DIST -> (double) upTo / groups.length;
      case NTILE ->
          value(arguments.getFirst(), 0) instanceof Long tiles
              ? LongStream.range(0, groups.length).map(i -> i % tiles + 1).sorted().toArray()[row]
              : null;
      case LAG, LEAD -> {
        if (!(value(arguments.get(1), row) instanceof Long offset)) {
          yield null;
        }
        long other = function == WindowCall.Positional.LAG ? row - offset : row + offset;
        yield other >= 0 && other < groups.length
            ? value(arguments.getFirst(), (int) other)
            : value(arguments.get(2), row);
      }
      case FIRST_VALUE -> nth(arguments.getFirst(), frame, 1);
      case LAST_VALUE -> nth(arguments.getFirst(), frame.reversed(), 1);
      case NTH_VALUE ->
          value(arguments.get(1), row) instanceof Long n
              ? nth(arguments.getFirst(), frame, n)
              : null;
    };
  }

  private static Object nth(Scalar value, List<Map<Column, Object>> frame, long n) {
    return n > frame.size() ? null : Interpreter.evaluate(value, frame.get((int) n - 1)::get);
  }

  private Object value(Scalar scalar, int row) {
    return Interpreter.evaluate(scalar, partition.get(row)::get);
  }

  private boolean isInFrame(Frame frame, int row, int other) {
    boolean isExcluded =
        switch (frame.exclusion()) {
          case NO_OTHERS -> false;
          case CURRENT_ROW -> other == row;
          case GROUP -> groups[other] == groups[row];
          case TIES -> groups[other] == groups[row] && other != row;
        };
    return !isExcluded
        && sideOf(frame.start(), frame.unit(), row, other) >= 0
        && sideOf(frame.end(), frame.unit(), row, other) <= 0;
  }

  /** Tells whether another row is before, at or after a row's bound. */
  private long sideOf(Frame.Bound bound, Frame.Unit unit, int row, int other) {
    long distance = unit == Frame.Unit.ROWS ? other - row : groups[other] - groups[row];
    if (unit == Frame.Unit.RANGE && bound.value() != null) {
      Map<Column, Object> limit = new HashMap<>();
      limit.put(ordering.columns().getFirst(), value(bound.value(), row));
      return Reference.order(ordering).compare(partition.get(other), limit);
    }
    return switch (bound.side()) {
      case UNBOUNDED_PRECEDING -> 1;
      case PRECEDING -> distance + (Long) value(bound.value(), row);
      case CURRENT_ROW -> distance;
      case FOLLOWING -> distance - (Long) value(bound.value(), row);
      case UNBOUNDED_FOLLOWING -> -1;
    };
  }
}
