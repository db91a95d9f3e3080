package dev.iguazu.xforms.cte;

import dev.iguazu.algebra.logical.Recursion;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/** Runs the step of a recursive query until it gives no new row. */
public final class ImplementRecursion implements Implementation<Recursion> {
  private static final Pattern<Recursion> PATTERN = Pattern.of(Recursion.class);

  @Override
  public String description() {
    return "Repeats the step of a recursive query until it gives no row";
  }

  @Override
  public Pattern<Recursion> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Recursion loop) {
    return PhysicalExpression.unordered(
        new PhysicalOperator.Iterate(
            loop.buffer(),
            loop.fields(),
            loop.anchor().fields(),
            loop.step().fields(),
            loop.distinct()),
        loop);
  }
}
