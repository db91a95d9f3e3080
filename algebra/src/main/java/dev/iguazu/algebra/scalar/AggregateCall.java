package dev.iguazu.algebra.scalar;

import java.util.List;

/**
 * An aggregate and the column that holds its result, whose type is the result's.
 *
 * @param arguments none for {@code COUNT(*)}, else one; rows where it is NULL are left out
 */
public record AggregateCall(Column column, Kind kind, List<Scalar> arguments) {
  /** The aggregate functions. Over no rows COUNT is 0 and the others are NULL. */
  public enum Kind {
    /** Gives bigint. */
    COUNT,
    /** Gives bigint for smallint and integer, else a double or a decimal of 38 digits. */
    SUM,
    /** Gives a double for doubles, else a decimal rounded half away from zero. */
    AVG,
    MIN,
    MAX
  }

  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  public static List<Scalar> argumentsOf(List<AggregateCall> calls) {
    return calls.stream().flatMap(call -> call.arguments().stream()).toList();
  }
}
