package dev.iguazu.xforms.filter;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Pattern;
import dev.iguazu.xforms.Rewrite;
import java.util.List;

/**
 * Filters before computing.
 *
 * <pre>Filter(p, Project(y := e, x))  =>  Project(y := e, Filter(p[y := e], x))</pre>
 *
 * Every expression gives the same value each time, so computing {@code e} twice is safe.
 */
public final class PushFilterBelowProject implements Rewrite<Filter> {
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

    List<Scalar> conditions =
        And.conjuncts(And.of(filter.conditions()).substitute(project.definitions()));
    return new Project(Filter.over(project.input(), conditions), project.assignments());
  }
}
