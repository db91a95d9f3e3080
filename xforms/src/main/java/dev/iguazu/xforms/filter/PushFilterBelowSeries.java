package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Series;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Rejects a row before a series repeats it.
 *
 * <pre>Filter(p, Series(n, x))  =>  Series(n, Filter(p, x))   if p does not read n</pre>
 *
 * The copies of a row differ only in n, so p keeps all of them or none.
 */
public final class PushFilterBelowSeries implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class, Pattern.of(Series.class));

  @Override
  public String description() {
    return "Tests conditions on a row before a series repeats it";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    return FilterPushdown.onColumns(filter, ((Series) filter.input()).input().columns());
  }
}
