package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;

/**
 * A logical operator that a user adds. Its kind holds what it means, and this record the columns
 * that it reads and makes, so that rules can rename, fold and prune those. No built-in rule moves
 * anything across it.
 *
 * @param arguments all that it reads of its inputs, without subqueries
 * @param added the columns that it makes
 */
public record CustomRelation(
    Kind kind, List<Relation> inputs, List<Scalar> arguments, List<Column> added)
    implements Relation {
  /** An immutable value, such as a record, that holds no column. */
  public interface Kind {
    default String name() {
      return getClass().getSimpleName();
    }

    /** Estimates its rows from those of each input. */
    double rows(List<Double> inputRows);

    /** Whether its rows have its inputs' columns, besides those that it adds. */
    default boolean passesColumnsOn() {
      return true;
    }
  }

  public CustomRelation {
    inputs = List.copyOf(inputs);
    arguments = List.copyOf(arguments);
    added = List.copyOf(added);
  }

  @Override
  public ColumnSet columns() {
    ColumnSet columns = ColumnSet.of(added);
    for (Relation input : kind.passesColumnsOn() ? inputs : List.<Relation>of()) {
      columns = columns.union(input.columns());
    }
    return columns;
  }

  @Override
  public Relation withInputs(List<Relation> inputs) {
    return new CustomRelation(kind, inputs, arguments, added);
  }
}
