package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Tests each row as it passes, so whatever order is required is required of the input. */
public final class ImplementFilter implements Implementation<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class);

  @Override
  public String description() {
    return "Filters rows as they pass";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Filter filter) {
    PhysicalOperator select = new PhysicalOperator.Select(filter.conditions());
    return required -> new PhysicalExpression.Candidate(select, Goal.of(filter.input(), required));
  }
}
