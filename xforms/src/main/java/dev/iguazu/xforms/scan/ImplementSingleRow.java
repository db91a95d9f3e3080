package dev.iguazu.xforms.scan;

import dev.iguazu.algebra.logical.SingleRow;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.PhysicalExpression;
import dev.iguazu.xforms.Implementation;
import dev.iguazu.xforms.Pattern;

/** Produces the one row of a SELECT without FROM. */
public final class ImplementSingleRow implements Implementation<SingleRow> {
  private static final Pattern<SingleRow> PATTERN = Pattern.of(SingleRow.class);

  @Override
  public String description() {
    return "Produces the one row of a SELECT without FROM";
  }

  @Override
  public Pattern<SingleRow> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(SingleRow row) {
    return required -> new PhysicalExpression.Candidate(new PhysicalOperator.OneRow());
  }
}
