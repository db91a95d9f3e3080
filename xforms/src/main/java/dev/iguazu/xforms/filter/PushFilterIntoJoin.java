package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.List;

/**
 * Makes WHERE part of the join, for to an inner join the two are the same.
 *
 * <pre>Filter(p, Join(q, l, r))  =>  Join(q AND p, l, r)</pre>
 */
public final class PushFilterIntoJoin implements Rewrite<Filter> {
  private static final Pattern<Filter> PATTERN = Pattern.of(Filter.class);

  @Override
  public String description() {
    return "Makes a filter part of the inner join below it";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    List<Scalar> added = filter.conditions();
    return switch (filter.input()) {
      case Join join when join.isInner() ->
          join.withConditions(Lists.concatenate(join.conditions(), added));
      case JoinGraph graph -> graph.withConditions(Lists.concatenate(graph.conditions(), added));
      default -> filter;
    };
  }
}
