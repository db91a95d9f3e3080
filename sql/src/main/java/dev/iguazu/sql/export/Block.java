package dev.iguazu.sql.export;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Or;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One SELECT in the making. Operators add to it for as long as SQL's order of clauses lets them,
 * and then it becomes a table in the FROM of a new one. Text is kept in lines, so that it can be
 * indented without touching the line breaks within a literal.
 */
final class Block {
  /** The last clause that it has, in the order in which SQL evaluates them. */
  enum Stage {
    JOINED,
    /** It has an EXISTS that stands for a join, which must not move past a later one. */
    SEMI_JOINED,
    COMPUTED,
    GROUPED,
    WINDOWED,
    LIMITED
  }

  final List<String> from;

  /** The alias of its only table; null if it has several. */
  @Nullable String alias;

  /** What each column of the plan is, in terms of the tables in FROM. */
  final Map<Column, Scalar> definitions = new HashMap<>();

  final List<Scalar> where = new ArrayList<>();
  final List<Scalar> groupBy = new ArrayList<>();
  final List<Scalar> having = new ArrayList<>();
  final List<String> hints = new ArrayList<>();

  /**
   * The order that the plan has the rows in, which is written only where something relies on it.
   */
  Ordering order = Ordering.ANY;

  String limit = "";
  Stage stage = Stage.JOINED;
  boolean isAggregated;

  /** The columns that are read from it. */
  ColumnSet columns = ColumnSet.EMPTY;

  Block(List<String> from, String alias) {
    this.from = new ArrayList<>(from);
    this.alias = alias;
  }

  /** Says that a column of the plan is the one of a name in the only table. */
  void bind(Column column, String name) {
    definitions.put(column, new Column(column.id(), requireNonNull(alias), name, column.type()));
  }

  Scalar resolve(Scalar scalar) {
    return scalar.substitute(definitions);
  }

  boolean isPast(Stage other) {
    return stage.compareTo(other) > 0;
  }

  void reach(Stage next) {
    stage = isPast(next) ? stage : next;
  }

  /** Whether some expressions could be written here without repeating a computation. */
  boolean hasAtHand(List<? extends Scalar> scalars) {
    return Lists.all(
        ColumnSet.readBy(scalars),
        column -> {
          Scalar definition = resolve(column);
          return definition.isAtom()
              || (stage == Stage.GROUPED
                  && definition instanceof Call call
                  && call.function() instanceof Spelling);
        });
  }

  /** Returns its FROM as one side of a join. */
  List<String> asOperand() {
    return alias != null ? from : enclosed("(", from, ")");
  }

  static List<String> enclosed(String opening, List<String> lines, String closing) {
    List<String> all = new ArrayList<>(List.of(opening));
    lines.forEach(line -> all.add("  " + line));
    all.add(closing);
    return all;
  }

  /**
   * Writes it.
   *
   * @param names for each column, the name to give it, already quoted; empty for none
   */
  List<String> select(
      List<Column> selected, List<String> names, boolean isOrdered, Translation translation) {
    List<String> items = new ArrayList<>();
    for (Column column : selected) {
      String value = translation.text(resolve(column));
      String name = names.isEmpty() ? "" : names.get(items.size());
      boolean isNamed =
          name.isEmpty() || (resolve(column) instanceof Column && value.endsWith("." + name));
      items.add(isNamed ? value : value + " AS " + name);
    }
    List<String> lines = new ArrayList<>();
    String hint = hints.isEmpty() ? "" : "/*+ " + String.join(", ", hints) + " */ ";
    lines.add("SELECT " + hint + (items.isEmpty() ? "1 AS one" : String.join(", ", items)));
    lines.add("FROM " + from.getFirst());
    lines.addAll(from.subList(1, from.size()));
    addConditions("WHERE ", where, lines, translation);
    if (!groupBy.isEmpty()) {
      lines.add("GROUP BY " + String.join(", ", Lists.map(groupBy, translation::text)));
    }
    // Without keys, only an aggregate that is written makes it one group.
    boolean needsAggregate =
        isAggregated
            && groupBy.isEmpty()
            && !Lists.any(selected, column -> isSpelled(resolve(column)));
    addConditions(
        "HAVING ",
        needsAggregate ? Lists.concatenate(having, List.of(Spelling.of("count(*) >= 0"))) : having,
        lines,
        translation);
    if (isOrdered || !limit.isEmpty()) {
      addOrder(selected, lines, translation);
    }
    if (!limit.isEmpty()) {
      lines.add(limit);
    }
    return lines;
  }

  private static boolean isSpelled(Scalar scalar) {
    return (scalar instanceof Call call && call.function() instanceof Spelling)
        || Lists.any(scalar.operands(), Block::isSpelled);
  }

  private static void addConditions(
      String keyword, List<Scalar> conditions, List<String> lines, Translation translation) {
    for (int i = 0; i < conditions.size(); i++) {
      String text = translation.text(conditions.get(i));
      lines.add(
          (i == 0 ? keyword : "  AND ")
              + (conditions.size() > 1 && conditions.get(i) instanceof Or
                  ? "(" + text + ")"
                  : text));
    }
  }

  /** A constant orders nothing, and a number would be read as a position. */
  private void addOrder(List<Column> selected, List<String> lines, Translation translation) {
    List<String> keys = new ArrayList<>();
    for (SortKey key : order.keys()) {
      Scalar value = resolve(key.column());
      int position = selected.indexOf(key.column());
      if (position >= 0) {
        keys.add((position + 1) + translation.direction(key));
      } else if (isSpelled(value) || !value.columns().isEmpty()) {
        keys.add(translation.sortKey(value, key));
      }
    }
    if (!keys.isEmpty()) {
      lines.add("ORDER BY " + String.join(", ", keys));
    }
  }
}
