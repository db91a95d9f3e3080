package dev.iguazu.xforms.project;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Makes one projection of two.
 *
 * <pre>Project(z := f(y), Project(y := e, x))  =>  Project(z := f(e), x)</pre>
 *
 * A computed y must be read at most once, or n layers of {@code y + y} would grow to 2^n terms. It
 * must not be read inside a CASE or COALESCE, so that each expression is still evaluated for the
 * same rows.
 */
public final class MergeProjects implements Rewrite<Project> {
  /** Expressions are walked by recursion, so a tall stack must not become one deep expression. */
  private static final int MAX_DEPTH = 64;

  private static final Pattern<Project> PATTERN =
      Pattern.of(Project.class, Pattern.of(Project.class));

  @Override
  public String description() {
    return "Makes one projection of two, where that computes nothing twice";
  }

  @Override
  public Pattern<Project> pattern() {
    return PATTERN;
  }

  @Override
  public Relation transform(Project outer) {
    Project inner = (Project) outer.input();
    Map<Column, Scalar> definitions = inner.definitions();
    Inlining inlining = new Inlining(definitions, new HashSet<>());
    List<Assignment> merged = new ArrayList<>();
    for (Assignment each : outer.assignments()) {
      if (!inlining.admits(each.value(), MAX_DEPTH, false)) {
        return outer;
      }
      merged.add(new Assignment(each.column(), each.value().substitute(definitions)));
    }
    return new Project(inner.input(), merged);
  }

  /**
   * Decides whether definitions may replace their columns, and notes the computed ones it meets.
   */
  private record Inlining(Map<Column, Scalar> definitions, Set<Column> read) {
    boolean admits(Scalar scalar, int depthLeft, boolean isConditional) {
      if (scalar instanceof Column column) {
        Scalar value = definitions.getOrDefault(column, column);
        return value instanceof Column
            || value instanceof Literal
            || (!isConditional && read.add(column) && fits(value, depthLeft));
      }
      boolean guards = isConditional || scalar instanceof Case || scalar instanceof Coalesce;
      return Lists.all(scalar.operands(), each -> admits(each, depthLeft - 1, guards));
    }

    private static boolean fits(Scalar scalar, int depth) {
      return depth > 0 && Lists.all(scalar.operands(), each -> fits(each, depth - 1));
    }
  }
}
