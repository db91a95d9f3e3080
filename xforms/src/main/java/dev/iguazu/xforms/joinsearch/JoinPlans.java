package dev.iguazu.xforms.joinsearch;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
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
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinAlgorithm;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the packed winners of a finished stage into a plan. */
final class JoinPlans {
  /** How to make one node, once the plans of its inputs are made. */
  private record Recipe(
      List<Supplier<Recipe>> inputs, Function<List<PlanNode>, PlanNode> assemble) {}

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
      return groups.winner(root) == JoinPair.NONE ? null : build(unordered(root));
    }
    List<Integer> order = asEquivalences(required);
    Recipe merged = order == null ? null : merged(root, order);
    return merged == null ? null : build(merged);
  }

  /**
   * Follows recipes from the top down, and then assembles from the bottom up: a plan can be deep.
   */
  private static PlanNode build(Recipe top) {
    List<Recipe> recipes = new ArrayList<>(List.of(top));
    for (int i = 0; i < recipes.size(); i++) {
      recipes.get(i).inputs.forEach(input -> recipes.add(input.get()));
    }
    Deque<PlanNode> built = new ArrayDeque<>();
    for (Recipe recipe : recipes.reversed()) {
      PlanNode[] inputs = new PlanNode[recipe.inputs.size()];
      for (int i = inputs.length - 1; i >= 0; i--) {
        inputs[i] = built.remove();
      }
      built.add(recipe.assemble.apply(List.of(inputs)));
    }
    return built.remove();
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

  private Recipe unordered(int group) {
    long pair = groups.winner(group);
    if (pair == JoinPair.NONE) {
      return new Recipe(List.of(), none -> space.input(groups.relations(group).first()));
    }
    List<Supplier<Recipe>> sides =
        List.of(() -> unordered(JoinPair.left(pair)), () -> unordered(JoinPair.right(pair)));
    ConflictDetector.Admission admission =
        requireNonNull(space.admit(JoinPair.left(pair), JoinPair.right(pair)));
    AttachedRelation attached = admission.attached();
    if (attached != null) {
      return new Recipe(
          sides, inputs -> attach(group, pair, attached, admission.isReversed(), inputs));
    }
    List<Integer> keys = merges.keys(pair, List.of());
    Function<List<PlanNode>, PlanNode> join =
        inputs -> join(group, pair, keys, figures.cost(group), inputs);
    return switch (space.methods().algorithmOf(pair).needs()) {
      case SORTED_KEYS -> mergeJoin(group, new OrderedWinner(figures.cost(group), pair, keys));
      case INDEX -> new Recipe(sides, join.andThen(Lookups::finish));
      case KEYS, NOTHING -> new Recipe(sides, join);
    };
  }

  /**
   * The graph's own conditions must see what such a join has padded or marked, so they follow it.
   */
  private PlanNode attach(
      int group, long pair, AttachedRelation attached, boolean swapped, List<PlanNode> inputs) {
    int left = JoinPair.left(pair);
    int right = JoinPair.right(pair);
    PlanNode join =
        new AttachmentJoins(space.methods())
            .plan(
                space.methods().algorithmOf(pair),
                attached,
                swapped,
                inputs,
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

  private Recipe ordered(int group, List<Integer> order) {
    Recipe merged = merged(group, order);
    if (merged != null) {
      return merged;
    }
    RelationSet relations = groups.relations(group);
    Ordering ordering = Ordering.ascending(Lists.map(order, key -> column(key, relations)));
    JoinMethods methods = space.methods();
    return new Recipe(
        List.of(() -> unordered(group)),
        inputs -> requireNonNull(methods.sort).enforce(ordering, inputs.getFirst(), methods.model));
  }

  private @Nullable Recipe merged(int group, List<Integer> order) {
    OrderedWinner winner = merges.winner(group, order);
    return winner.pair() == JoinPair.NONE ? null : mergeJoin(group, winner);
  }

  private Recipe mergeJoin(int group, OrderedWinner winner) {
    return new Recipe(
        List.of(
            () -> ordered(JoinPair.left(winner.pair()), winner.keys()),
            () -> ordered(JoinPair.right(winner.pair()), winner.keys())),
        inputs -> join(group, winner.pair(), winner.keys(), winner.cost(), inputs));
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
