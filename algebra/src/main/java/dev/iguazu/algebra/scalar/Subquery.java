package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.type.DataType;
import java.util.List;

/**
 * A query inside an expression, whose own expressions may read the columns of any row around it.
 * Unnesting turns each into a join, so no plan holds one.
 *
 * @param value an expression on a row of the query and the rows around it
 */
public record Subquery(Kind kind, Relation query, Scalar value) implements Scalar {
  /** How the values for the query's rows make one. */
  public enum Kind {
    /** The only value, which is a column of the query. NULL for no row, and an error for two. */
    SCALAR,
    /** Their OR. EXISTS has the value TRUE, and ALL is NOT ANY of the negation. */
    ANY
  }

  @Override
  public DataType type() {
    return value.type();
  }

  @Override
  public List<Scalar> operands() {
    return List.of(value);
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return new Subquery(kind, query, operands.getFirst());
  }

  /** Returns the columns of the rows around it that it reads. */
  @Override
  public ColumnSet columns() {
    return value.columns().minus(query.columns()).union(query.outerColumns());
  }
}
