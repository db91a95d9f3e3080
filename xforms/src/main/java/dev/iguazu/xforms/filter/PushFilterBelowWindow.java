package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Rejects whole partitions before they are sorted.
 *
 * <pre>Filter(p, Window(keys, x))  =>  Window(keys, Filter(p, x))   if p reads only keys</pre>
 *
 * A function sees only its own partition. Any other condition would take rows from it: {@code
 * RANK() OVER (ORDER BY km)} must count the rows that {@code km > 5} drops. The keys must not be
 * doubles or intervals, as 0 and -0 share a partition and differ as text.
 */
public final class PushFilterBelowWindow implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class, Pattern.of(Window.class));

  @Override
  public String description() {
    return "Tests conditions on partition keys before computing a window";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    return FilterPushdown.onKeys(filter, ((Window) filter.input()).partition());
  }
}
