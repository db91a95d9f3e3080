package dev.iguazu.xforms.project;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.xforms.Pattern;
import dev.iguazu.xforms.Rewrite;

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
    return project.assignments().stream().allMatch(Assignment::isPassing);
  }

  @Override
  public Relation transform(Project project) {
    Relation source = project.input();
    while (source instanceof Filter filter) {
      source = filter.input();
    }
    // Wait for a written join to become a graph, which alone can be told what columns to drop.
    return source instanceof Join ? project : project.input();
  }
}
