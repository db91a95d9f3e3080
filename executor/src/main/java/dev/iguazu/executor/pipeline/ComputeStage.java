package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expression;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Adds computed columns to each row. */
public final class ComputeStage implements Stage {
  private final Batch input;
  private final Batch output;
  private final Map<Column, Expression> computed = new LinkedHashMap<>();

  public ComputeStage(List<Assignment> assignments, Batch input) {
    this.input = input;
    for (Assignment assignment : assignments) {
      if (!assignment.isPassing()) {
        computed.put(assignment.column(), input.compile(assignment.value()));
      }
    }
    this.output = input.extendedBy(computed);
  }

  @Override
  public Batch output() {
    return output;
  }

  @Override
  public void first() {
    // Left until they are read, a long run of these stages would be evaluated by deep recursion.
    computed.values().forEach(Expression::evaluate);
    output.select(null, input.size());
  }
}
