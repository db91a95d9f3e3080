package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.type.DataType;
import java.util.List;

/**
 * A value that is the same for all rows, but known only when the plan is run. It may be NULL.
 *
 * @param number its place among the query's parameters, from 1
 */
public record Parameter(int number, DataType type) implements Scalar {
  @Override
  public List<Scalar> operands() {
    return List.of();
  }

  @Override
  public Scalar withOperands(List<Scalar> operands) {
    return this;
  }

  /** Returns the failure of computing it beforehand. */
  public EvaluationException unknown() {
    return new EvaluationException("the parameter " + this + " has no value");
  }

  @Override
  public String toString() {
    return "$" + number;
  }
}
