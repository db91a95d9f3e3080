package dev.iguazu.xforms.aggregate;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Groups in a hash table, which needs no order and delivers none. */
public final class ImplementHashAggregate implements Implementation<Aggregate> {
  private static final Pattern<Aggregate> PATTERN = Pattern.of(Aggregate.class);

  @Override
  public String description() {
    return "Groups rows in a hash table";
  }

  @Override
  public Pattern<Aggregate> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Aggregate aggregate) {
    return PhysicalExpression.delivering(
        Ordering.ANY,
        new PhysicalExpression.Candidate(
            new PhysicalOperator.HashAggregate(aggregate.keys(), aggregate.calls()),
            Goal.of(aggregate.input(), Ordering.ANY)));
  }
}
