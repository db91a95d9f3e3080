package dev.iguazu.xforms.order;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Cuts a slice out of an input that arrives in the limit's order. */
public final class ImplementLimit implements Implementation<Limit> {
  private static final Pattern<Limit> PATTERN = Pattern.of(Limit.class);

  @Override
  public String description() {
    return "Takes a slice of rows that arrive in order";
  }

  @Override
  public Pattern<Limit> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Limit limit) {
    return PhysicalExpression.delivering(
        limit.ordering(),
        new PhysicalExpression.Candidate(
            new PhysicalOperator.Slice(limit.offset(), limit.count()),
            Goal.of(limit.input(), limit.ordering())));
  }
}
