package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.property.Ordering;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A window function and the column that holds its result, whose type is the result's.
 *
 * @param distinct for an aggregate, whether equal arguments count once
 */
public record WindowCall(
    Column column, Function function, List<Scalar> arguments, boolean distinct, Frame frame) {
  /** An aggregate over the frame, or a function of the row's place. */
  public sealed interface Function permits Positional, AggregateCall.Kind {}

  /** The functions that exist only over windows. Only the last three heed the frame. */
  public enum Positional implements Function {
    /** This and the next two give bigint. */
    ROW_NUMBER,
    RANK,
    DENSE_RANK,
    /** This and the next give a double. */
    PERCENT_RANK,
    CUME_DIST,
    /** Takes a bigint and gives an integer. */
    NTILE,
    /** This and the next always take a value, a bigint offset and a default of the value's type. */
    LAG,
    LEAD,
    FIRST_VALUE,
    LAST_VALUE,
    /** Takes a value and a bigint. */
    NTH_VALUE
  }

  public WindowCall {
    arguments = List.copyOf(arguments);
  }

  public static WindowCall rowNumber(Column column) {
    return new WindowCall(column, Positional.ROW_NUMBER, List.of(), false, Frame.DEFAULT);
  }

  /** Applies a function to each argument and bound. Returns this very object if none changes. */
  public WindowCall mapScalars(UnaryOperator<Scalar> mapping) {
    List<Scalar> mapped = Lists.mapKeepingIdentity(arguments, mapping);
    Frame mappedFrame = frame.mapScalars(mapping);
    return Lists.same(mapped, arguments) && Lists.same(mappedFrame, frame)
        ? this
        : new WindowCall(column, function, mapped, distinct, mappedFrame);
  }

  /** Returns all that a window over these keys, with these calls, evaluates on a row. */
  public static List<Scalar> scalarsOf(
      List<Column> partition, Ordering ordering, List<WindowCall> calls) {
    List<Scalar> all = Lists.concatenate(partition, ordering.columns());
    for (WindowCall call : calls) {
      all.addAll(call.arguments);
      Stream.of(call.frame.start(), call.frame.end())
          .map(Frame.Bound::value)
          .filter(Objects::nonNull)
          .forEach(all::add);
    }
    return all;
  }
}
