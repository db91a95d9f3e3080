package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Filters before computing.
 *
 * <pre>Filter(p, Project(y := e, x))  =>  Project(y := e, Filter(p[y := e], x))</pre>
 *
 * Every expression gives the same value each time, so computing {@code e} twice is safe. A
 * condition that would grow too large stays above: n layers of {@code y + y} would give it 2^n
 * terms.
 */
public final class PushFilterBelowProject implements Rewrite<Filter> {
  private static final int MAX_GROWN_SIZE = 500;

  private static final Pattern<Filter> PATTERN =
      Pattern.of(Filter.class, Pattern.of(Project.class));

  @Override
  public String description() {
    return "Moves a filter below a projection";
  }

  @Override
  public Pattern<Filter> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Filter filter) {
    Project project = (Project) filter.input();
    Map<Column, Scalar> definitions = project.definitions();
    List<Scalar> below = new ArrayList<>();
    List<Scalar> above = new ArrayList<>();
    for (Scalar condition : filter.conditions()) {
      Scalar expanded = condition.substitute(definitions);
      long size = Math.max(MAX_GROWN_SIZE, sizeUpTo(Long.MAX_VALUE, condition));
      if (sizeUpTo(size, expanded) <= size) {
        below.addAll(And.conjuncts(expanded));
      } else {
        above.add(condition);
      }
    }
    return above.size() == filter.conditions().size()
        ? filter
        : Filter.over(project.mapInputs(input -> Filter.over(input, below)), above);
  }

  /** Counts an expression's nodes, and stops once there are more than a limit. */
  private static long sizeUpTo(long limit, Scalar scalar) {
    long size = 1;
    for (Scalar operand : scalar.operands()) {
      if (size > limit) {
        break;
      }
      size += sizeUpTo(limit - size, operand);
    }
    return size;
  }
}
