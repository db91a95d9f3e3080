package dev.iguazu.xforms.project;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/**
 * Removes a projection that computes nothing.
 *
 * <pre>Project(a, x(a, b))  =>  x(a, b)</pre>
 *
 * Operators name the columns that they read, so one more does no harm, and a finished plan carries
 * only those that are read.
 */
public final class RemoveNeedlessProject implements Rewrite<Project> {
  private static final Pattern<Project> PATTERN = Pattern.of(Project.class);

  @Override
  public String description() {
    return "Removes a projection that computes nothing";
  }

  @Override
  public Pattern<Project> pattern() {
    return PATTERN;
  }

  @Override
  public boolean promise(Project project) {
    return project.onlyPassesOn();
  }

  @Override
  public Relation transform(Project project) {
    // Filters and written joins are about to move. Until then, only this says what they may drop.
    Relation source = project.input();
    boolean isFiltered = source instanceof Filter;
    while (source instanceof Filter filter) {
      source = filter.input();
    }
    return source instanceof Join || (isFiltered && source instanceof JoinGraph)
        ? project
        : project.input();
  }
}
