package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.property.Ordering;
import java.util.ArrayList;
import java.util.List;

/**
 * An aggregate and the column that holds its result, whose type is the result's. FILTER needs no
 * part here, as it is a CASE round the first argument.
 *
 * @param arguments none for {@code COUNT(*)}; rows where the first is NULL are left out
 * @param distinct whether equal arguments count once
 * @param ordering the order in which STRING_AGG takes its rows
 */
public record AggregateCall(
    Column column, Kind kind, List<Scalar> arguments, boolean distinct, Ordering ordering) {
  /** The aggregate functions. Over no rows COUNT is 0 and the others are NULL. */
  public enum Kind implements WindowCall.Function {
    /** Gives bigint. */
    COUNT,
    /** Gives bigint for smallint and integer, else a double or a decimal of 38 digits. */
    SUM,
    /** Gives a double for doubles, else a decimal rounded half away from zero. */
    AVG,
    MIN,
    MAX,
    /** Gives any one of the values. */
    ANY_VALUE,
    BOOL_AND,
    BOOL_OR,
    /** This and the next three take and give doubles. */
    VAR_SAMP,
    VAR_POP,
    STDDEV_SAMP,
    STDDEV_POP,
    /** Takes a text and the separator to put before it. */
    STRING_AGG
  }

  public AggregateCall {
    arguments = List.copyOf(arguments);
  }

  public AggregateCall(Column column, Kind kind, List<Scalar> arguments) {
    this(column, kind, arguments, false, Ordering.ANY);
  }

  public AggregateCall withArguments(List<Scalar> arguments) {
    return new AggregateCall(column, kind, arguments, distinct, ordering);
  }

  /** Returns all that the calls evaluate on a row. */
  public static List<Scalar> argumentsOf(List<AggregateCall> calls) {
    List<Scalar> all = new ArrayList<>();
    for (AggregateCall call : calls) {
      all.addAll(call.arguments);
      all.addAll(call.ordering.columns());
    }
    return all;
  }
}
