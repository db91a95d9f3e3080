package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.xforms.RuleLog;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinAlgorithm;
import dev.iguazu.xforms.join.LeftJoinToRightJoin;
import dev.iguazu.xforms.rule.Rule;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * One pass of costing over a graph's groups, on behalf of one enumeration rule. Any number of
 * threads may cost groups at once, provided that every smaller group is finished.
 */
public final class JoinStage {
  // Sums taken in another order differ in their last bits, and must not prune the bounding plan.
  private static final double ROUNDING_ALLOWANCE = 1 + 1e-9;

  final JoinSpace space;
  final Alternatives alternatives;
  final int rule;
  final int number;

  // What one intermediate result may cost to produce and consume, in a plan within the bound.
  private final double allowance;
  // One for each worker, as its list of pairs can grow to megabytes.
  private final @Nullable PairCosting[] costings;

  private JoinStage(
      JoinSpace space, Alternatives alternatives, int rule, double allowance, int workers) {
    this.costings = new PairCosting[workers];
    this.space = space;
    this.alternatives = alternatives;
    this.rule = rule;
    this.number = space.nextStage();
    this.allowance = allowance;
  }

  /** Returns the stage that costs the alternatives that a rule has listed in the memo. */
  public static JoinStage ofListed(JoinSpace space, int rule) {
    return new JoinStage(
        space, new ListedAlternatives(space.groups()), rule, Double.POSITIVE_INFINITY, 1);
  }

  /** Returns the stage that costs every pair, bounded by the plan of an earlier stage if any. */
  public static JoinStage ofAll(
      JoinSpace space, ExactSpace exact, int rule, boolean prunes, int workers) {
    return new JoinStage(
        space,
        exact,
        rule,
        prunes ? allowanceUnderBound(space) : Double.POSITIVE_INFINITY,
        workers);
  }

  /**
   * Returns a finished stage with this one's plan, improved by whatever winners a later stage has
   * found for its parts before it was cut short.
   */
  public JoinStage improved() {
    WinningAlternatives winners = new WinningAlternatives(space.groups());
    JoinStage stage = new JoinStage(space, winners, rule, Double.POSITIVE_INFINITY, 0);
    winners.treeOf(space.root()).forEach(new PairCosting(stage)::findWinner);
    return stage;
  }

  /** Subtracts from the best cost so far what every plan pays: its inputs and its result. */
  private static double allowanceUnderBound(JoinSpace space) {
    int root = space.root();
    // A plan that looks rows up does not pay for all its inputs.
    if (root == JoinGroups.ABSENT || space.lookups() != null) {
      return Double.POSITIVE_INFINITY;
    }
    JoinGroups.Figures figures = space.groups().figures();
    CostModel model = space.methods().model;
    // A dearer plan may still win if it delivers a required order, but only by saving a sort.
    double sort = canDeliverOrder(space) ? model.sort(figures.rows(root)) : 0;
    double allowance = (figures.cost(root) + sort) * ROUNDING_ALLOWANCE;
    for (int relation = 0; relation < space.size(); relation++) {
      PlanNode input = space.input(relation);
      allowance -= input.cost() + model.joinInputFloor(input.rows());
    }
    return allowance - model.joinOutputFloor(figures.rows(root));
  }

  private static boolean canDeliverOrder(JoinSpace space) {
    for (JoinTopology.Equivalence equivalence : space.topology().equivalences()) {
      if (!equivalence.columns().intersection(space.graph().columns()).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** Finds the winners of some groups, and returns how many pairs that took. */
  public long cost(int worker, IntArrayList batch, int from, int to) {
    JoinGroups.Figures figures = space.groups().figures();
    CostModel model = space.methods().model;
    int root = space.root();
    PairCosting costing = costings[worker];
    if (costing == null) {
      costing = new PairCosting(this);
      costings[worker] = costing;
    }
    long pairs = 0;
    for (int i = from; i < to; i++) {
      int group = batch.getInt(i);
      double rows = figures.rows(group);
      boolean pruned =
          group != root && model.joinOutputFloor(rows) + model.joinInputFloor(rows) > allowance;
      if (!pruned && space.groups().claim(group, rule)) {
        pairs += costing.findWinner(group);
      }
    }
    return pairs;
  }

  /**
   * Returns the cheapest plan of the whole join once the stage is finished, or null if the enabled
   * algorithms make none. For an order, null also says that sorting would do as well.
   */
  public @Nullable PlanNode plan(Ordering required) {
    return new JoinPlans(this).ofRoot(required);
  }

  /** Returns the cost of the whole join once the stage is finished; infinite if it has no plan. */
  public double cost() {
    return space.groups().figures().cost(space.root());
  }

  public JoinSpace space() {
    return space;
  }

  /**
   * Logs the finished stage. The rules of the inner loop are too quick to time or count one by one,
   * so each is credited with all the pairs, and with the joins that it made for the best plan.
   */
  public void report(RuleLog log, String name, long groups, long pairs, long start) {
    Rule enumerator = space.rules().rule(rule);
    log.count(name, enumerator, groups, pairs, start);
    PlanNode best = plan(Ordering.ANY);
    if (best == null) {
      return;
    }
    log.trace(enumerator, space.graph(), best);
    Set<PlanNode> inputs = Collections.newSetFromMap(new IdentityHashMap<>());
    IntStream.range(0, space.size()).mapToObj(space::input).forEach(inputs::add);
    List<PlanNode> joins = new ArrayList<>(List.of(best));
    for (int i = 0; i < joins.size(); i++) {
      joins.get(i).inputs().stream().filter(input -> !inputs.contains(input)).forEach(joins::add);
    }
    for (RuleSet.Numbered<Rule> each : space.rules().all(Rule.class)) {
      Rule other = each.rule();
      if (other instanceof JoinAlgorithm
          || other instanceof CommuteJoin
          || other instanceof LeftJoinToRightJoin) {
        List<PlanNode> made =
            joins.stream().filter(join -> join.madeBy().contains(other.name())).toList();
        log.count(name, other, pairs, made.size(), log.start());
        made.forEach(join -> log.trace(other, String.join(" ", join.relations()), join.operator()));
      }
    }
  }
}
