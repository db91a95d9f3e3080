package dev.iguazu.xforms.distribute;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.NestedLoopJoin;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Distribution;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.costing.model.CostModel;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Lists the ways to bring the matching rows of a join together on a cluster. */
final class JoinPlacement {
  private final Cluster cluster;
  private final PlanNode node;
  private final JoinOperator join;
  private final List<Placed> lefts;
  private final List<Placed> rights;
  private final List<Placed> found = new ArrayList<>();

  private JoinPlacement(Cluster cluster, PlanNode node, List<Placed> lefts, List<Placed> rights) {
    this.cluster = cluster;
    this.node = node;
    this.join = (JoinOperator) node.operator();
    this.lefts = lefts;
    this.rights = rights;
  }

  static List<Placed> of(Cluster cluster, PlanNode node, List<Placed> lefts, List<Placed> rights) {
    JoinPlacement placement = new JoinPlacement(cluster, node, lefts, rights);
    placement.colocate();
    placement.replicate();
    placement.add(Unkeyed.SINGLE, Unkeyed.SINGLE);
    return placement.found;
  }

  /** Both sides lie by the same keys: all of them, or those by which one side lies already. */
  private void colocate() {
    Set<List<Comparison>> choices = new LinkedHashSet<>();
    lefts.forEach(left -> choices.add(keysOf(left.distribution(), Comparison::left)));
    rights.forEach(right -> choices.add(keysOf(right.distribution(), Comparison::right)));
    choices.add(join.keys());
    choices.remove(List.<Comparison>of());
    for (List<Comparison> keys : choices) {
      add(
          Distribution.hashedOn(Lists.map(keys, Comparison::left)),
          Distribution.hashedOn(Lists.map(keys, Comparison::right)));
    }
  }

  /** Returns a key of the join for each part of a distribution's, or none if one is lacking. */
  private List<Comparison> keysOf(Distribution distribution, Function<Comparison, Scalar> side) {
    if (!(distribution instanceof Distribution.Hashed hashed)
        || !hashed.keepsTogether(Lists.map(join.keys(), side))) {
      return List.of();
    }
    return Lists.map(
        hashed.key(),
        part ->
            join.keys().stream()
                .filter(key -> part.contains(side.apply(key)))
                .findFirst()
                .orElseThrow());
  }

  /** One side is everywhere, which it may be only if no row of it is given for want of a match. */
  private void replicate() {
    JoinKind kind = join.type().kind();
    if (kind.keepsLeft() && !kind.givesUnmatchedRightRows()) {
      Placed right = cluster.deliver(rights, Unkeyed.REPLICATED, false);
      lefts.forEach(left -> add(left, right));
    }
    if (kind == JoinKind.INNER) {
      for (Placed left : lefts) {
        if (left.distribution().equals(Unkeyed.REPLICATED)) {
          rights.forEach(right -> add(left, right));
        }
      }
    }
  }

  private void add(Distribution left, Distribution right) {
    add(cluster.deliver(lefts, left, false), cluster.deliver(rights, right, false));
  }

  private void add(@Nullable Placed left, @Nullable Placed right) {
    if (left == null || right == null) {
      return;
    }
    CostModel model = cluster.model();
    double work =
        join instanceof NestedLoopJoin
            ? model.nestedLoopJoin(left.plan().rows(), right.plan().rows(), node.rows())
            : model.hashJoin(left.plan().rows(), right.plan().rows(), node.rows());
    boolean followsRight = left.distribution().equals(Unkeyed.REPLICATED);
    Distribution result = after((followsRight ? right : left).distribution());
    found.add(cluster.place(node, work, List.of(left, right), result, Ordering.ANY));
  }

  /** An inner join makes its keys equal, and padding on the left parts rows from their keys. */
  private Distribution after(Distribution input) {
    JoinKind kind = join.type().kind();
    if (!(input instanceof Distribution.Hashed hashed)) {
      return input;
    }
    if (kind.givesUnmatchedRightRows() || !kind.keepsLeft()) {
      return Unkeyed.SCATTERED;
    }
    return kind == JoinKind.INNER ? Placement.withEqual(hashed, join.keys()) : hashed;
  }
}
