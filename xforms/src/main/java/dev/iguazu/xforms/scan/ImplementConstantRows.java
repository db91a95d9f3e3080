package dev.iguazu.xforms.scan;

import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Produces the rows that a query lists. A single row is in every order. */
public final class ImplementConstantRows implements Implementation<ConstantRows> {
  private static final Pattern<ConstantRows> PATTERN = Pattern.of(ConstantRows.class);

  @Override
  public String description() {
    return "Produces the rows of VALUES, and the one row of a SELECT without FROM";
  }

  @Override
  public Pattern<ConstantRows> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(ConstantRows constant) {
    PhysicalExpression.Candidate candidate =
        new PhysicalExpression.Candidate(
            new PhysicalOperator.ListRows(constant.fields(), constant.rows()));
    return required -> required.isAny() || constant.rows().size() <= 1 ? candidate : null;
  }
}
