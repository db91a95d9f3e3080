package dev.iguazu.xforms.cte;

import dev.iguazu.algebra.logical.BufferScan;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Reads a materialized common table, or the latest rows of a recursion. */
public final class ImplementBufferScan implements Implementation<BufferScan> {
  private static final Pattern<BufferScan> PATTERN = Pattern.of(BufferScan.class);

  @Override
  public String description() {
    return "Reads rows that the plan has kept";
  }

  @Override
  public Pattern<BufferScan> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(BufferScan scan) {
    PhysicalOperator read = new PhysicalOperator.ReadBuffer(scan.buffer(), scan.fields());
    return PhysicalExpression.delivering(Ordering.ANY, new PhysicalExpression.Candidate(read));
  }
}
