package dev.iguazu.xforms.order;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * A rewrite that keeps a limit, and also cuts inputs further down to the rows that it can reach. It
 * looks through projections that pass on the order's columns.
 */
abstract class LimitPushdown implements Rewrite<Limit> {
  private static final Pattern<Limit> PATTERN = Pattern.of(Limit.class);

  /** Returns an operator with the same first rows in an order, or the very same one. */
  abstract Relation cutInputs(Relation operator, Ordering ordering, long rows);

  @Override
  public final Pattern<Limit> pattern() {
    return PATTERN;
  }

  @Override
  public final boolean promise(Limit limit) {
    return limit.count() < Limit.ALL - limit.offset();
  }

  @Override
  public final Relation transform(Limit limit) {
    return limit.mapInputs(input -> descend(input, limit));
  }

  private Relation descend(Relation operator, Limit limit) {
    return operator instanceof Project project
            && project.input().columns().containsAll(limit.ordering().columns())
        ? project.mapInputs(input -> descend(input, limit))
        : cutInputs(operator, limit.ordering(), limit.offset() + limit.count());
  }

  /** Returns an input's first rows. One that is cut already stays, which ends the rewriting. */
  static Relation cut(Relation input, Ordering ordering, long rows) {
    return input instanceof Limit limit && limit.count() <= rows
        ? input
        : new Limit(input, ordering, 0, rows);
  }
}
