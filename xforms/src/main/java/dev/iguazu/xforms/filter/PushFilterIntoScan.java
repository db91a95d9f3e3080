package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Lets a scan test the conditions, so that it can skip blocks and need not fetch rejected rows.
 *
 * <pre>Filter(p, Scan(t))  =>  Scan(t, p)</pre>
 */
public final class PushFilterIntoScan implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class, Pattern.of(Scan.class));

  @Override
  public String description() {
    return "Lets a scan test the conditions of the filter above it";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    Scan scan = (Scan) filter.input();
    return scan.withConditions(Lists.concatenate(scan.conditions(), filter.conditions()));
  }
}
