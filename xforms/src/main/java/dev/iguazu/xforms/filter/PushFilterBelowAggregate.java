package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Rejects whole groups before they are formed.
 *
 * <pre>Filter(p, Aggregate(keys, x))  =>  Aggregate(keys, Filter(p, x))   if p reads only keys
 * </pre>
 *
 * There must be keys: {@code SELECT COUNT(*) FROM t HAVING FALSE} gives no row, but counting an
 * empty input gives one. They must not be doubles, as 0 and -0 share a group and differ as text.
 */
public final class PushFilterBelowAggregate implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN =
      Pattern.of(Filter.class, Pattern.of(Aggregate.class));

  @Override
  public String description() {
    return "Tests conditions on grouping keys before grouping";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Filter filter) {
    return !((Aggregate) filter.input()).keys().isEmpty();
  }

  @Override
  public Relation transform(Filter filter) {
    return FilterPushdown.onKeys(filter, ((Aggregate) filter.input()).keys());
  }
}
