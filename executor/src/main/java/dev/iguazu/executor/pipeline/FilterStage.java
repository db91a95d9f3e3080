package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.RowFilter;
import java.util.List;

/** Keeps the rows that pass conditions. */
final class FilterStage implements Stage {
  private final RowFilter filter;

  FilterStage(List<Scalar> conditions, Batch input) {
    filter = new RowFilter(conditions, input);
  }

  @Override
  public Batch output() {
    return filter.output();
  }

  @Override
  public void first() {
    filter.apply();
  }
}
