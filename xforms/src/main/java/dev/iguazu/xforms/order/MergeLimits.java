package dev.iguazu.xforms.order;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Takes a slice of a slice in one step.
 *
 * <pre>Limit(3 from 2, Limit(order, 10 from 5, x))  =>  Limit(order, 3 from 7, x)</pre>
 *
 * The inner order must serve the outer limit too. The three shortest of the ten longest rivers take
 * two steps.
 */
public final class MergeLimits implements Rewrite<Limit> {
  private static final Pattern<Limit> PATTERN = Pattern.of(Limit.class, Pattern.of(Limit.class));

  @Override
  public String description() {
    return "Makes one limit of two whose orders agree";
  }

  @Override
  public Pattern<Limit> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Limit outer) {
    Limit inner = (Limit) outer.input();
    return inner.ordering().satisfies(outer.ordering())
        && outer.offset() < Limit.ALL - inner.offset();
  }

  @Override
  public Relation transform(Limit outer) {
    Limit inner = (Limit) outer.input();
    long left =
        inner.count() == Limit.ALL ? Limit.ALL : Math.max(0, inner.count() - outer.offset());
    return new Limit(
        inner.input(),
        inner.ordering(),
        inner.offset() + outer.offset(),
        Math.min(outer.count(), left));
  }
}
