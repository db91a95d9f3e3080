package dev.iguazu.xforms.derive;

import dev.iguazu.algebra.catalog.Key;
import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Filter;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Scan;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.Assignment;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds functional dependencies, by following what two rows must share if they agree in some
 * columns. A key determines the columns beside it, even after a join.
 */
public final class Dependencies {
  /** Each round over a join's inputs follows at least one more key from table to table. */
  private static final int ROUNDS = 6;

  /**
   * What two rows have in common.
   *
   * @param columns those in which they are equal, or both NULL
   * @param isSameRow whether they can only be one row
   */
  record Agreement(ColumnSet columns, boolean isSameRow) {}

  private Dependencies() {}

  /** Returns columns in which any two rows agree if they do in the given ones, NULLs included. */
  public static ColumnSet determinedBy(ColumnSet given, Relation relation) {
    return agreement(Subtree.of(relation), given, ColumnSet.EMPTY).columns;
  }

  /** Considers only rows with values in {@code notNull}, as UNIQUE lets the others repeat. */
  static Agreement agreement(Subtree tree, ColumnSet given, ColumnSet notNull) {
    if (tree.isOutOfSight()) {
      return new Agreement(given, false);
    }
    Agreement found =
        switch (tree.operator()) {
          case Scan scan -> new Agreement(given, holdsKey(scan, tree, given, notNull));
          case ConstantRows constant -> new Agreement(given, constant.rows().size() <= 1);
          case Aggregate groups -> new Agreement(given, given.containsAll(groups.keys()));
          case Limit limit when limit.count() <= 1 -> new Agreement(given, true);
          case Limit limit -> agreement(tree.input(0), given, notNull);
          case Window window -> agreement(tree.input(0), given, notNull);
          case Filter filter ->
              agreement(
                  tree.input(0),
                  given.union(UniqueKeys.fixedBy(filter.conditions(), filter.columns())),
                  notNull.union(NotNullColumns.requiredBy(filter.conditions())));
          case Project project -> throughProject(project, tree, given, notNull);
          case JoinGraph graph -> new JoinDependencies(graph, tree, given, notNull).follow(ROUNDS);
          default -> new Agreement(given, false);
        };
    return found.isSameRow ? new Agreement(tree.operator().columns(), true) : found;
  }

  /** A column that equals a constant tells no rows apart, so a key does without it. */
  private static boolean holdsKey(Scan scan, Subtree tree, ColumnSet given, ColumnSet notNull) {
    ColumnSet known = given.union(UniqueKeys.fixedBy(scan.conditions(), scan.columns()));
    for (Key key : scan.table().keys()) {
      ColumnSet columns = scan.read().columnsOf(key);
      if (columns != null
          && known.containsAll(columns)
          && (key.primary() || notNull.union(NotNullColumns.of(tree)).containsAll(columns))) {
        return true;
      }
    }
    return false;
  }

  /** Only copies count, as values that agree may still compute different ones: 0 and -0 as text. */
  private static Agreement throughProject(
      Project project, Subtree tree, ColumnSet given, ColumnSet notNull) {
    Agreement below = agreement(tree.input(0), sources(project, given), sources(project, notNull));
    List<Column> copies =
        project.assignments().stream()
            .filter(assignment -> below.columns.contains(assignment.value()))
            .map(Assignment::column)
            .toList();
    return new Agreement(given.union(copies), below.isSameRow);
  }

  private static ColumnSet sources(Project project, ColumnSet columns) {
    List<Column> sources = new ArrayList<>();
    for (Assignment assignment : project.assignments()) {
      if (columns.contains(assignment.column()) && assignment.value() instanceof Column source) {
        sources.add(source);
      }
    }
    return ColumnSet.of(sources);
  }
}
