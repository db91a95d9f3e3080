package dev.iguazu.xforms.order;

import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Exploration;
import dev.iguazu.xforms.rule.Pattern;
import java.util.List;

/**
 * Computes only the rows that survive a limit.
 *
 * <pre>Limit(order, Project(x))  =>  Project(Limit(order, x))   if x has the order's columns</pre>
 *
 * {@code ORDER BY a + b LIMIT 1} needs the sum of every row.
 */
public final class PushLimitBelowProject implements Exploration<Limit> {
  private static final Pattern<Limit> PATTERN = Pattern.of(Limit.class, Pattern.of(Project.class));

  @Override
  public String description() {
    return "Applies a limit before a projection that its order does not need";
  }

  @Override
  public Pattern<Limit> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Limit limit) {
    return ((Project) limit.input()).input().columns().containsAll(limit.ordering().columns());
  }

  @Override
  public Relation transform(Limit limit) {
    return limit.input().mapInputs(rows -> limit.withInputs(List.of(rows)));
  }
}
