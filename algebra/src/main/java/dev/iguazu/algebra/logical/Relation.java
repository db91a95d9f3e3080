package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;
import java.util.function.UnaryOperator;

/** A logical operator with its inputs: a multiset of rows, in no order. */
public sealed interface Relation
    permits Scan, SingleRow, Filter, Project, Join, JoinGraph, Aggregate, Limit, Placeholder {

  /** Returns the columns of each row. */
  ColumnSet columns();

  List<Relation> inputs();

  /** Returns this operator over other inputs, given in the order of {@link #inputs}. */
  Relation withInputs(List<Relation> inputs);

  /** Applies a function to each input. Returns this very object if none changes. */
  default Relation mapInputs(UnaryOperator<Relation> function) {
    List<Relation> inputs = inputs();
    List<Relation> mapped = Lists.mapKeepingIdentity(inputs, function);
    return Lists.same(mapped, inputs) ? this : withInputs(mapped);
  }
}
