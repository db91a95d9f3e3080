package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Joins two filters into one.
 *
 * <pre>Filter(p, Filter(q, x))  =>  Filter(q AND p, x)</pre>
 */
public final class MergeFilters implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class, Pattern.of(Filter.class));

  @Override
  public String description() {
    return "Joins two filters into one";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter outer) {
    Filter inner = (Filter) outer.input();
    return new Filter(inner.input(), Lists.concatenate(inner.conditions(), outer.conditions()));
  }
}
