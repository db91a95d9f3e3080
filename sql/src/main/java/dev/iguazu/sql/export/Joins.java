package dev.iguazu.sql.export;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.IsNull;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.sql.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Writes a join of two blocks, so that the engine makes it at that very point. */
record Joins(Tables tables, Translation translation) {
  /** Spark builds a hash table of a whole partition, and sorting is safer for so many rows. */
  private static final double MOST_TO_HASH = 10_000_000;

  Block join(PlanNode node, JoinOperator join, Block left, Block right) {
    JoinKind kind = join.type().kind();
    return kind.keepsLeft()
        ? join(node, join, kind, left, right)
        : join(node, join, requireNonNull(kind.mirrored()), /* first= */ right, /* second= */ left);
  }

  private Block join(PlanNode node, JoinOperator join, JoinKind kind, Block first, Block second) {
    Target target = translation.dialect().target;
    boolean isSubquery =
        kind == JoinKind.MARK
            || kind == JoinKind.NULL_AWARE_ANTI
            || (!kind.keepsRight() && target == Target.POSTGRES);
    boolean needsAlias = target == Target.SPARK && !isSubquery;
    Block left =
        first.isPast(isSubquery ? Block.Stage.SEMI_JOINED : Block.Stage.JOINED)
                || (kind == JoinKind.FULL && !first.where.isEmpty())
            ? tables.around(first)
            : first;
    // DuckDB would test the conditions of the right side only after a right join.
    Block right =
        second.isPast(Block.Stage.JOINED)
                || (kind.givesUnmatchedRightRows() && !second.where.isEmpty())
                || (needsAlias && second.alias == null)
            ? tables.around(second)
            : second;
    left.order = Ordering.ANY;
    left.definitions.putAll(right.definitions);
    List<Scalar> conditions =
        Lists.concatenate(
            Lists.map(join.keys(), key -> translation.key((Comparison) left.resolve(key))),
            Lists.map(join.conditions(), left::resolve));
    if (isSubquery) {
      right.where.addAll(conditions);
      addSubquery(left, right, kind, join.type());
    } else {
      if (needsAlias) {
        left.hints.add(
            strategyOf(node) + "(" + translation.dialect().name(requireNonNull(right.alias)) + ")");
      }
      addJoin(left, right, kind, conditions);
    }
    return left;
  }

  private static String strategyOf(PlanNode join) {
    boolean isBroadcast =
        join.right().operator() instanceof Exchange exchange
            ? exchange.to().equals(Unkeyed.REPLICATED)
            : join.right().operator() instanceof TableScan scan
                && scan.table().layout().isReplicated();
    if (isBroadcast) {
      return "BROADCAST";
    }
    return join.operator() instanceof NestedLoopJoin
        ? "SHUFFLE_REPLICATE_NL"
        : join.right().rows() > MOST_TO_HASH ? "MERGE" : "SHUFFLE_HASH";
  }

  /**
   * A side that is not preserved has its own conditions in ON, and the other keeps them in WHERE.
   */
  private void addJoin(Block left, Block right, JoinKind kind, List<Scalar> conditions) {
    List<Scalar> on = new ArrayList<>(conditions);
    if (kind == JoinKind.RIGHT) {
      on.addAll(left.where);
      left.where.clear();
    }
    (kind == JoinKind.INNER ? left.where : on).addAll(right.where);
    boolean isCross = kind == JoinKind.INNER && on.isEmpty();
    List<String> lines = new ArrayList<>(right.asOperand());
    lines.addFirst(
        (isCross ? "CROSS " : kind == JoinKind.INNER ? "" : kind + " ")
            + "JOIN "
            + lines.removeFirst());
    lines.add(lines.removeLast() + (isCross ? "" : " ON " + translation.text(And.of(on))));
    left.from.addAll(lines);
    left.alias = null;
  }

  private void addSubquery(Block left, Block right, JoinKind kind, JoinType type) {
    Scalar found = anyMatch(right, left.resolve(type.test()), kind);
    if (kind == JoinKind.MARK) {
      left.definitions.put(requireNonNull(type.mark()), found);
      left.reach(Block.Stage.COMPUTED);
    } else {
      left.where.add(kind == JoinKind.SEMI ? found : new Not(found));
      left.reach(Block.Stage.SEMI_JOINED);
    }
  }

  /** Returns the three-valued OR of a test over the rows of the right side. */
  private Scalar anyMatch(Block right, Scalar test, JoinKind kind) {
    if (test.equals(Literal.TRUE)) {
      return exists(right, List.of());
    }
    Set<Scalar> inner = new HashSet<>(right.definitions.values());
    // Outside WHERE, Spark's IN gives FALSE where it should give NULL.
    boolean hasIn = kind != JoinKind.MARK || translation.dialect().target != Target.SPARK;
    if (hasIn && test instanceof Comparison comparison && comparison.isEquality()) {
      for (Comparison turned : List.of(comparison, comparison.mirrored())) {
        if (!Lists.any(turned.left().columns(), inner::contains)
            && inner.containsAll(turned.right().columns())
            && !turned.right().columns().isEmpty()) {
          Column item = new Column(Long.MAX_VALUE, "", "item", turned.right().type());
          right.definitions.put(item, turned.right());
          return Spelling.infix(
              translation.translate(turned.left()), " IN (" + query(right, List.of(item)) + ")");
        }
      }
    }
    return Spelling.of(
        "CASE WHEN ",
        exists(right, List.of(test)),
        " THEN TRUE WHEN ",
        exists(right, List.of(new IsNull(test))),
        " THEN NULL ELSE FALSE END");
  }

  private Scalar exists(Block rows, List<Scalar> more) {
    rows.where.addAll(more);
    String query = query(rows, List.of());
    more.forEach(unused -> rows.where.removeLast());
    return Spelling.of("EXISTS (" + query + ")");
  }

  private String query(Block rows, List<Column> selected) {
    return rows.select(selected, List.of(), false, translation).stream()
        .map(String::stripLeading)
        .collect(Collectors.joining(" "));
  }
}
