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
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the columns that tell a relation's rows apart. */
public final class UniqueKeys {
  /**
   * Columns in which no two rows agree. With none, there is at most one row.
   *
   * @param nullsRepeat whether rows with a NULL in them are exempt, as under UNIQUE
   */
  private record UniqueKey(ColumnSet columns, boolean nullsRepeat) {}

  private UniqueKeys() {}

  /** Whether at most one row of a join's side can meet the conditions with a row of the other. */
  public static boolean matchesAtMostOne(Relation side, List<Scalar> conditions) {
    return matchesAtMostOne(Subtree.of(side), conditions);
  }

  private static boolean matchesAtMostOne(Subtree side, List<Scalar> conditions) {
    ColumnSet fixed = fixedBy(conditions, side.operator().columns());
    return isUnique(side, fixed, NotNullColumns.requiredBy(conditions));
  }

  /** Whether no two rows agree in some columns, of those rows that have values in some others. */
  static boolean isUnique(Subtree tree, ColumnSet columns, ColumnSet notNull) {
    for (UniqueKey key : of(tree)) {
      if (columns.containsAll(key.columns)
          && (!key.nullsRepeat
              || notNull.union(NotNullColumns.of(tree)).containsAll(key.columns))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Returns the column of a relation that a condition equates with a value from outside, if any.
   */
  public static @Nullable Column fixedBy(Scalar condition, ColumnSet own) {
    if (condition instanceof Comparison equality && equality.isKey()) {
      for (Comparison each : List.of(equality, equality.mirrored())) {
        if (each.left() instanceof Column column
            && own.contains(column)
            && each.right().columns().intersection(own).isEmpty()) {
          return column;
        }
      }
    }
    return null;
  }

  /** Returns all the columns that conditions fix in that way. */
  public static ColumnSet fixedBy(List<Scalar> conditions, ColumnSet own) {
    return ColumnSet.of(
        conditions.stream().map(each -> fixedBy(each, own)).filter(Objects::nonNull).toList());
  }

  private static List<UniqueKey> of(Subtree tree) {
    if (tree.isOutOfSight()) {
      return List.of();
    }
    return switch (tree.operator()) {
      case Scan scan -> filtered(declared(scan), scan.conditions(), scan.columns());
      case ConstantRows constant when constant.rows().size() <= 1 -> only(List.of());
      case Filter filter -> filtered(of(tree.input(0)), filter.conditions(), filter.columns());
      case Limit limit -> limit.count() <= 1 ? only(List.of()) : of(tree.input(0));
      case Window window -> of(tree.input(0));
      case Aggregate aggregate -> only(aggregate.keys());
      case Project project -> projected(of(tree.input(0)), project);
      case JoinGraph graph when repeatsNoRow(graph, tree) -> of(tree.input(0));
      default -> List.of();
    };
  }

  private static List<UniqueKey> only(List<Column> columns) {
    return List.of(new UniqueKey(ColumnSet.of(columns), false));
  }

  private static List<UniqueKey> declared(Scan scan) {
    List<UniqueKey> keys = new ArrayList<>();
    for (Key key : scan.table().keys()) {
      ColumnSet read = scan.read().columnsOf(key);
      if (read != null) {
        keys.add(new UniqueKey(read, !key.primary()));
      }
    }
    return keys;
  }

  /** A column that equals a constant tells no rows apart, so a key does without it. */
  private static List<UniqueKey> filtered(
      List<UniqueKey> keys, List<Scalar> conditions, ColumnSet own) {
    ColumnSet constant =
        fixedBy(conditions, own).intersection(NotNullColumns.requiredBy(conditions));
    return keys.stream()
        .map(key -> new UniqueKey(key.columns.minus(constant), key.nullsRepeat))
        .toList();
  }

  private static List<UniqueKey> projected(List<UniqueKey> keys, Project project) {
    Map<Scalar, Column> copies = new HashMap<>();
    for (Assignment assignment : project.assignments()) {
      if (assignment.value() instanceof Column source) {
        copies.putIfAbsent(source, assignment.column());
      }
    }
    return keys.stream()
        .filter(key -> copies.keySet().containsAll(key.columns))
        .map(
            key ->
                new UniqueKey(
                    ColumnSet.of(key.columns.stream().map(copies::get).toList()), key.nullsRepeat))
        .toList();
  }

  /**
   * Whether each row of the first input is in at most one row of the result, and none is padded.
   */
  private static boolean repeatsNoRow(JoinGraph graph, Subtree tree) {
    if (graph.inputs().size() == 2 && graph.attachments().isEmpty()) {
      return matchesAtMostOne(tree.input(1), graph.allConditions());
    }
    return !graph.isFullJoin()
        && graph.attachments().size() == graph.inputs().size() - 1
        && graph.attachments().stream()
            .allMatch(
                each ->
                    !each.kind().keepsRight()
                        || matchesAtMostOne(tree.input(each.input()), each.conditions()));
  }
}
