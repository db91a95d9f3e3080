package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.join.JoinTopology.Condition;
import dev.iguazu.algebra.join.JoinTopology.Equivalence;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinGroups.OrderedWinner;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.Rule;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinAlgorithm;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the packed winners of a finished stage into a plan. */
final class JoinPlans {
  private final JoinSpace space;
  private final JoinGroups groups;
  private final JoinGroups.Figures figures;
  private final JoinTopology topology;
  private final MergeJoins merges;
  private final String enumerator;

  JoinPlans(JoinStage stage) {
    this.space = stage.space;
    this.groups = space.groups();
    this.figures = groups.figures();
    this.topology = space.topology();
    this.enumerator = space.rules().rule(stage.rule).name();
    this.merges = new MergeJoins(stage);
  }

  @Nullable PlanNode ofRoot(Ordering required) {
    int root = space.root();
    if (required.isAny()) {
      return groups.winner(root) == JoinPair.NONE ? null : unordered(root);
    }
    List<Integer> order = asEquivalences(required);
    return order == null ? null : merged(root, order);
  }

  /** Translates an order, or returns null if no merge join could deliver it. */
  private @Nullable List<Integer> asEquivalences(Ordering ordering) {
    Set<Integer> order = new LinkedHashSet<>();
    for (SortKey key : ordering.keys()) {
      Optional<Equivalence> holder =
          topology.equivalencesOf(topology.relationOf(key.column())).stream()
              .filter(equivalence -> equivalence.columns().contains(key.column()))
              .findFirst();
      // A join key is never NULL, so it does not matter where NULLs are wanted.
      if (holder.isEmpty() || (order.add(holder.get().number()) && key.descending())) {
        return null;
      }
    }
    return List.copyOf(order);
  }

  private PlanNode unordered(int group) {
    long pair = groups.winner(group);
    if (pair == JoinPair.NONE) {
      return space.input(groups.relations(group).first());
    }
    ConflictDetector.Admission admission =
        requireNonNull(space.admit(JoinPair.left(pair), JoinPair.right(pair)));
    if (admission.attached() != null) {
      return attach(group, pair, admission.attached(), admission.isReversed());
    }
    List<Integer> keys = merges.keys(pair, List.of());
    return space.methods().algorithmOf(pair).needs() == JoinAlgorithm.Needs.SORTED_KEYS
        ? mergeJoin(group, new OrderedWinner(figures.cost(group), pair, keys))
        : join(
            group,
            pair,
            keys,
            figures.cost(group),
            List.of(unordered(JoinPair.left(pair)), unordered(JoinPair.right(pair))));
  }

  /**
   * The graph's own conditions must see what such a join has padded or marked, so they follow it.
   */
  private PlanNode attach(int group, long pair, AttachedRelation attached, boolean swapped) {
    int left = JoinPair.left(pair);
    int right = JoinPair.right(pair);
    PlanNode join =
        new AttachmentJoins(space.methods())
            .plan(
                space.methods().algorithmOf(pair),
                attached,
                swapped,
                List.of(unordered(left), unordered(right)),
                figures.rows(group),
                figures.cost(group))
            .after(madeBy(pair, swapped, attached.kind()));
    List<Scalar> conditions =
        topology.conditionsBetween(groups.relations(left), groups.relations(right)).stream()
            .map(Condition::scalar)
            .toList();
    return conditions.isEmpty()
        ? join
        : new PlanNode(
            new PhysicalOperator.Select(conditions),
            List.of(join),
            join.columns(),
            join.rows(),
            join.cost(),
            List.of(enumerator));
  }

  private PlanNode ordered(int group, List<Integer> order) {
    PlanNode merged = merged(group, order);
    if (merged != null) {
      return merged;
    }
    RelationSet relations = groups.relations(group);
    Ordering ordering =
        Ordering.ascending(order.stream().map(key -> column(key, relations)).toList());
    JoinMethods methods = space.methods();
    return requireNonNull(methods.sort).enforce(ordering, unordered(group), methods.model);
  }

  private @Nullable PlanNode merged(int group, List<Integer> order) {
    OrderedWinner winner = merges.winner(group, order);
    return winner.pair() == JoinPair.NONE ? null : mergeJoin(group, winner);
  }

  private PlanNode mergeJoin(int group, OrderedWinner winner) {
    PlanNode left = ordered(JoinPair.left(winner.pair()), winner.keys());
    PlanNode right = ordered(JoinPair.right(winner.pair()), winner.keys());
    return join(group, winner.pair(), winner.keys(), winner.cost(), List.of(left, right));
  }

  private PlanNode join(
      int group, long pair, List<Integer> equivalences, double cost, List<PlanNode> inputs) {
    ColumnSet columns = inputs.getFirst().columns().union(inputs.getLast().columns());
    boolean swapped =
        groups.relations(JoinPair.left(pair)).first() != groups.relations(group).first();
    return new PlanNode(
        operator(pair, equivalences),
        inputs,
        columns,
        figures.rows(group),
        cost,
        madeBy(pair, swapped, JoinKind.INNER));
  }

  private List<String> madeBy(long pair, boolean swapped, JoinKind kind) {
    String algorithm = space.methods().algorithmOf(pair).name();
    Class<? extends Rule> swap =
        kind == JoinKind.INNER || kind == JoinKind.FULL
            ? CommuteJoin.class
            : LeftJoinToRightJoin.class;
    return swapped
        ? List.of(enumerator, swap.getSimpleName(), algorithm)
        : List.of(enumerator, algorithm);
  }

  private PhysicalOperator operator(long pair, List<Integer> equivalences) {
    JoinAlgorithm algorithm = space.methods().algorithmOf(pair);
    RelationSet left = groups.relations(JoinPair.left(pair));
    RelationSet right = groups.relations(JoinPair.right(pair));
    List<Comparison> keys = new ArrayList<>();
    equivalences.forEach(key -> keys.add(Comparison.equal(column(key, left), column(key, right))));
    List<Scalar> conditions = new ArrayList<>();
    for (Condition condition : topology.conditionsBetween(left, right)) {
      Comparison key = condition.asKey(left, right);
      if (key != null && algorithm.needs() == JoinAlgorithm.Needs.KEYS) {
        keys.add(key);
      } else {
        conditions.add(condition.scalar());
      }
    }
    return algorithm.operator(JoinType.INNER, keys, conditions);
  }

  private Column column(int equivalence, RelationSet relations) {
    return topology.representative(topology.equivalences().get(equivalence), relations);
  }
}
