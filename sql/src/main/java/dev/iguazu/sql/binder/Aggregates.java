package dev.iguazu.sql.binder;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.sql.syntax.Expression;

/** What becomes of the aggregate calls in a clause. */
interface Aggregates {
  /** Returns the column that holds a call's result, naming it as given if it is new. */
  Column bind(Expression.Call call, AggregateCall.Kind kind, String name);

  static Aggregates forbiddenIn(String place) {
    return (call, kind, name) -> {
      throw new SourceException(call.position(), "an aggregate is not allowed in " + place);
    };
  }
}
