package dev.iguazu.xforms.order;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Finds the leading rows of an unsorted input without sorting the rest. */
public final class ImplementTopN implements Implementation<Limit> {
  private static final Pattern<Limit> PATTERN = Pattern.of(Limit.class);

  @Override
  public String description() {
    return "Finds the first rows of an order without sorting the rest";
  }

  @Override
  public Pattern<Limit> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Limit limit) {
    return !limit.ordering().isAny() && limit.count() != Limit.ALL;
  }

  @Override
  public PhysicalExpression transform(Limit limit) {
    return PhysicalExpression.delivering(
        limit.ordering(),
        new PhysicalExpression.Candidate(
            new PhysicalOperator.TopN(limit.ordering(), limit.offset(), limit.count()),
            Goal.of(limit.input(), Ordering.ANY)));
  }
}
