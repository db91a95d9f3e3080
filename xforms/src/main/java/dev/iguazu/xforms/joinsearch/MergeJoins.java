package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinGroups.OrderedGoal;
import dev.iguazu.memo.JoinGroups.OrderedWinner;
import dev.iguazu.memo.JoinPair;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the winners of join groups for required orders, on demand and from the top down.
 *
 * <p>A group delivers an order either by sorting its unordered winner or by a merge join, whose
 * inputs are then required in order too. An order is a list of equivalences, each ascending. A
 * merge join matches on every equivalence between its sides, with the required ones first.
 */
final class MergeJoins {
  private static final OrderedWinner NO_MERGE =
      new OrderedWinner(Double.POSITIVE_INFINITY, JoinPair.NONE, List.of());

  private final JoinStage stage;
  private final JoinGroups groups;
  private final JoinGroups.Figures figures;
  private final JoinMethods methods;

  MergeJoins(JoinStage stage) {
    this.stage = stage;
    this.groups = stage.space.groups();
    this.figures = groups.figures();
    this.methods = stage.space.methods();
  }

  /**
   * Returns the merge join that delivers an order more cheaply than a sort, or one with no pair.
   */
  OrderedWinner winner(int group, List<Integer> order) {
    double sorted = sortedCost(group);
    if (figures.orderedBound(group) >= sorted) {
      return NO_MERGE;
    }
    return groups.orderedWinner(
        new OrderedGoal(group, stage.number, order), goal -> cheapest(group, order, sorted));
  }

  /** Returns the cheapest merge join in an order that costs less than the ceiling, if any. */
  OrderedWinner cheapest(int group, List<Integer> order, double ceiling) {
    LongList pairs = new LongList();
    stage.alternatives.list(group, pairs);
    OrderedWinner best = new OrderedWinner(ceiling, JoinPair.NONE, List.of());
    double rows = figures.rows(group);
    JoinHints.Demand demand = stage.space.demandOn(group);
    JoinMethods allowed = demand == null ? methods : demand.methods();
    for (int i = 0; i < pairs.size; i++) {
      long pair = oriented(pairs.values[i], rows, demand);
      int left = JoinPair.left(pair);
      int right = JoinPair.right(pair);
      double merging = allowed.mergeCost(figures.rows(left), figures.rows(right), rows);
      if (figures.orderedBound(left) + figures.orderedBound(right) + merging >= best.cost()) {
        continue;
      }
      List<Integer> keys = keys(pair, order);
      if (keys.isEmpty()) {
        continue;
      }
      double cost = orderedCost(left, keys) + orderedCost(right, keys) + merging;
      if (cost < best.cost()) {

        int rule = requireNonNull(methods.merge).number();
        best = new OrderedWinner(cost, JoinPair.implementedBy(pair, rule), keys);
      }
    }
    return best.pair() == JoinPair.NONE ? NO_MERGE : best;
  }

  private long oriented(long pair, double rows, JoinHints.@Nullable Demand demand) {
    double left = figures.rows(JoinPair.left(pair));
    double right = figures.rows(JoinPair.right(pair));
    RelationSet demanded = demand == null ? null : demand.left();
    boolean swaps =
        demanded == null
            ? methods.mergeCost(right, left, rows) < methods.mergeCost(left, right, rows)
            : !demanded.equals(groups.relations(JoinPair.left(pair)));
    return swaps && methods.commute != null ? methods.commute.transform(pair) : pair;
  }

  /** Returns the keys on which a pair merges to deliver an order; none if it cannot. */
  List<Integer> keys(long pair, List<Integer> order) {
    RelationSet left = groups.relations(JoinPair.left(pair));
    RelationSet right = groups.relations(JoinPair.right(pair));
    List<JoinTopology.Equivalence> between =
        stage.space.topology().equivalencesBetween(left, right);
    if (order.isEmpty()) {
      return Lists.map(between, JoinTopology.Equivalence::number);
    }
    Set<Integer> keys = new LinkedHashSet<>(order);
    between.forEach(equivalence -> keys.add(equivalence.number()));
    return keys.size() == between.size() ? List.copyOf(keys) : List.of();
  }

  private double orderedCost(int group, List<Integer> order) {
    return Math.min(sortedCost(group), winner(group, order).cost());
  }

  private double sortedCost(int group) {
    return figures.cost(group) + methods.sortCost(figures.rows(group));
  }
}
