package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.List;

/** Finds functional dependencies: a key determines the columns beside it, even after a join. */
public final class Dependencies {
  private Dependencies() {}

  /** Returns columns in which any two rows agree if they do in the given ones, NULLs included. */
  public static ColumnSet determinedBy(ColumnSet given, Relation relation) {
    return determinedBy(given, Subtree.of(relation));
  }

  private static ColumnSet determinedBy(ColumnSet given, Subtree tree) {
    if (tree.isOutOfSight()) {
      return given;
    }
    if (UniqueKeys.isUnique(tree, given, ColumnSet.EMPTY)) {
      return tree.operator().columns();
    }
    return switch (tree.operator()) {
      case Filter filter -> determinedBy(given, tree.input(0));
      case Limit limit -> determinedBy(given, tree.input(0));
      case Project project -> throughProject(given, project, tree);
      case JoinGraph graph -> throughJoin(given, graph, tree);
      default -> given;
    };
  }

  /** Only copies count, as values that agree may still compute different ones: 0 and -0 as text. */
  private static ColumnSet throughProject(ColumnSet given, Project project, Subtree tree) {
    List<Column> sources = new ArrayList<>();
    for (Assignment assignment : project.assignments()) {
      if (given.contains(assignment.column()) && assignment.value() instanceof Column source) {
        sources.add(source);
      }
    }
    ColumnSet below = determinedBy(ColumnSet.of(sources), tree.input(0));
    return given.union(
        project.assignments().stream()
            .filter(assignment -> below.contains(assignment.value()))
            .map(Assignment::column)
            .toList());
  }

  private static ColumnSet throughJoin(ColumnSet given, JoinGraph graph, Subtree tree) {
    ColumnSet known = given;
    for (ColumnSet equivalence : graph.equivalences()) {
      if (!equivalence.intersection(given).isEmpty()) {
        known = known.union(equivalence);
      }
    }
    List<Column> found = new ArrayList<>(known);
    for (int position = 0; position < graph.inputs().size(); position++) {
      Subtree input = tree.input(position);
      ColumnSet own = input.operator().columns().intersection(known);
      boolean mayBePadded = graph.isFullJoin() || graph.attachmentOf(position) != null;
      // Padded rows agree with each other, and a column without NULLs tells them from the rest.
      if (!own.isEmpty()
          && (!mayBePadded || !own.intersection(NotNullColumns.of(input)).isEmpty())) {
        found.addAll(determinedBy(own, input));
      }
    }
    return ColumnSet.of(found);
  }
}
