package dev.iguazu.xforms.project;

import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.memo.goal.Goal;
import dev.iguazu.memo.goal.PhysicalExpression;
import dev.iguazu.xforms.rule.Implementation;
import dev.iguazu.xforms.rule.Pattern;

/**
 * Computes each row as it passes. An order on columns that are only passed on can come from below.
 */
public final class ImplementProject implements Implementation<Project> {
  private static final Pattern<Project> PATTERN = Pattern.of(Project.class);

  @Override
  public String description() {
    return "Computes expressions as rows pass";
  }

  @Override
  public Pattern<Project> pattern() {
    return PATTERN;
  }

  @Override
  public PhysicalExpression transform(Project project) {
    PhysicalOperator compute = new PhysicalOperator.Compute(project.assignments());
    return required ->
        project.input().columns().containsAll(required.columns())
            ? new PhysicalExpression.Candidate(compute, Goal.of(project.input(), required))
            : null;
  }
}
