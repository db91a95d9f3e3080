package dev.iguazu.algebra.physical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * An algorithm, without its inputs. A row passes a list of conditions if all are true. Output is in
 * no particular order unless the operator says otherwise.
 */
public sealed interface PhysicalOperator {
  /** Returns the expressions that the operator evaluates on its input or its table. */
  List<Scalar> scalars();

  /** Reads the rows of a table that pass. Each column has the name that the table declares. */
  record TableScan(Table table, String alias, List<Scalar> conditions) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return conditions;
    }
  }

  /** Produces one row of no columns. */
  record OneRow() implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.of();
    }
  }

  /** Keeps the rows that pass, in their order. */
  record Select(List<Scalar> conditions) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return conditions;
    }
  }

  /** Computes the assigned columns, and keeps the order of the rows. */
  record Compute(List<Assignment> assignments) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return assignments.stream().map(Assignment::value).toList();
    }
  }

  /**
   * Builds a hash table of the right input and probes it with the left.
   *
   * @param keys one or more equalities, each with its left side on the left input
   */
  record HashJoin(List<Comparison> keys, List<Scalar> conditions) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(keys, conditions);
    }
  }

  /**
   * Merges two inputs that ascend on their sides of the keys, NULLs last. So does the output.
   *
   * @param keys one or more equalities of a left column and a right column
   */
  record MergeJoin(List<Comparison> keys, List<Scalar> conditions) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(keys, conditions);
    }
  }

  /** Keeps the right input in memory and tests each left row against all of it. */
  record NestedLoopJoin(List<Scalar> conditions) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return conditions;
    }
  }

  /** Groups rows in a hash table. With no keys it gives one row, even for no input. */
  record HashAggregate(List<Column> keys, List<AggregateCall> calls) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(keys, AggregateCall.argumentsOf(calls));
    }
  }

  /**
   * Groups an input in which equal keys are adjacent, and keeps the order of the groups. With no
   * keys it gives one row, even for no input.
   */
  record StreamAggregate(List<Column> keys, List<AggregateCall> calls) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return Lists.concatenate(keys, AggregateCall.argumentsOf(calls));
    }
  }

  /** Puts all rows in order. */
  record Sort(Ordering ordering) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.copyOf(ordering.columns());
    }
  }

  /** Gives what a sort and a slice would, while keeping only the leading rows in memory. */
  record TopN(Ordering ordering, long offset, long count) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.copyOf(ordering.columns());
    }
  }

  /** Skips {@code offset} rows and keeps the next {@code count}, in their order. */
  record Slice(long offset, long count) implements PhysicalOperator {
    @Override
    public List<Scalar> scalars() {
      return List.of();
    }
  }
}
