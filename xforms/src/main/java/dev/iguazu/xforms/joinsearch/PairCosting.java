package dev.iguazu.xforms.joinsearch;

import dev.iguazu.algebra.join.AttachedRelation;
import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.memo.JoinGroups;
import dev.iguazu.memo.JoinPair;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.join.CommuteJoin;
import dev.iguazu.xforms.join.JoinAlgorithm;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The innermost loop of the search: costs a group's pairs, each way round and by each algorithm,
 * without allocating. Of equal costs the first stays, and the order is fixed. For one thread.
 *
 * <p>Merge joins are only bounded from below here, by what their inputs cost at least in any order
 * at all. That nearly always rules them out; {@link MergeJoins} settles the other cases.
 */
final class PairCosting {
  private final JoinStage stage;
  private final JoinGroups groups;
  private final JoinGroups.Figures figures;

  private final CostModel model;
  private final @Nullable Lookups lookups;
  private final boolean allHaveKeys;
  private final boolean allAreInner;
  private final LongList pairs = new LongList();

  private JoinMethods methods;
  private @Nullable RelationSet demandedLeft;
  private double bestCost;
  private long bestPair;

  PairCosting(JoinStage stage) {
    this.stage = stage;
    this.groups = stage.space.groups();
    this.figures = groups.figures();
    this.methods = stage.space.methods();
    this.model = methods.model;
    this.lookups = stage.space.lookups();
    this.allAreInner = stage.space.topology().attached().isEmpty();
    this.allHaveKeys = stage.alternatives.allHaveKeys();
  }

  /** Publishes the group's winner, and returns how many pairs it has. */
  int findWinner(int group) {
    JoinHints.Demand demand = stage.space.demandOn(group);
    double orderedBound = search(group, demand);
    if (demand != null && bestPair == JoinPair.NONE) {
      orderedBound = search(group, null);
    }
    groups.publish(group, bestPair, bestCost, orderedBound);
    return pairs.size;
  }

  /** Finds the best pair, and returns the least that the group costs in any order. */
  private double search(int group, JoinHints.@Nullable Demand demand) {
    methods = demand == null ? stage.space.methods() : demand.methods();
    demandedLeft = demand == null ? null : demand.left();
    double rows = figures.rows(group);
    double outputFloor = model.joinOutputFloor(rows);
    double sortCost = stage.space.methods().sortCost(rows);
    double mergeBound = Double.POSITIVE_INFINITY;
    bestCost = Double.POSITIVE_INFINITY;
    bestPair = JoinPair.NONE;
    stage.alternatives.list(group, pairs);
    long[] listed = pairs.values;
    for (int i = 0, count = pairs.size; i < count; i++) {
      long pair = listed[i];
      int left = JoinPair.left(pair);
      int right = JoinPair.right(pair);
      double leftRows = figures.rows(left);
      double rightRows = figures.rows(right);
      double inputs = figures.cost(left) + figures.cost(right);
      double sortedInputs = figures.orderedBound(left) + figures.orderedBound(right);
      double floor = model.joinInputFloor(leftRows) + model.joinInputFloor(rightRows) + outputFloor;
      if (inputs + floor < bestCost && (allAreInner || isInnerElseTried(pair, inputs, rows))) {
        tryBothWays(pair, inputs, leftRows, rightRows, rows);
      }
      if (sortedInputs + floor < mergeBound && sortedInputs + floor < bestCost + sortCost) {
        double merged = sortedInputs + methods.leastMergeCost(leftRows, rightRows, rows);
        mergeBound = Math.min(mergeBound, merged);
      }
    }
    if (lookups != null && demand == null) {
      tryLookups(lookups);
    }
    if (mergeBound < bestCost) {
      JoinGroups.OrderedWinner merge = new MergeJoins(stage).cheapest(group, List.of(), bestCost);
      if (merge.pair() != JoinPair.NONE) {
        bestCost = merge.cost();
        bestPair = merge.pair();
      }
    }
    return Math.min(mergeBound, bestCost + sortCost);
  }

  private void tryLookups(Lookups indexes) {
    for (int i = 0; i < pairs.size; i++) {
      tryLookup(pairs.values[i], indexes);
      if (methods.commute != null) {
        tryLookup(methods.commute.transform(pairs.values[i]), indexes);
      }
    }
  }

  private void tryLookup(long pair, Lookups indexes) {
    int left = JoinPair.left(pair);
    RelationSet table = groups.relations(JoinPair.right(pair));
    if (table.size() == 1 && figures.cost(left) < bestCost) {
      double cost =
          figures.cost(left)
              + indexes.price(groups.relations(left), figures.rows(left), table.first());
      ConflictDetector.Admission admission =
          cost < bestCost ? stage.space.admit(left, JoinPair.right(pair)) : null;
      if (admission != null && admission.attached() == null) {
        offer(pair, indexes.rule.number(), cost);
      }
    }
  }

  private void tryBothWays(
      long pair, double inputs, double leftRows, double rightRows, double rows) {
    boolean hasKeys = allHaveKeys || hasKeys(pair);
    CommuteJoin commute = methods.commute;
    // Where the model is indifferent, the smaller input should be the one kept in memory.
    boolean swappedFirst = leftRows < rightRows;
    if (commute != null && swappedFirst) {
      tryAlgorithms(commute.transform(pair), hasKeys, inputs, rightRows, leftRows, rows);
    }
    tryAlgorithms(pair, hasKeys, inputs, leftRows, rightRows, rows);
    if (commute != null && !swappedFirst) {
      tryAlgorithms(commute.transform(pair), hasKeys, inputs, rightRows, leftRows, rows);
    }
  }

  private void tryAlgorithms(
      long pair, boolean hasKeys, double inputs, double streamed, double kept, double rows) {
    for (int i = 0; i < methods.unsorted.length; i++) {
      JoinAlgorithm algorithm = methods.unsorted[i];
      if (hasKeys || algorithm.needs() == JoinAlgorithm.Needs.NOTHING) {
        offer(pair, methods.unsortedRules[i], inputs + algorithm.cost(model, streamed, kept, rows));
      }
    }
  }

  /** Returns true for an inner join. Any other it prices here, if it is admitted at all. */
  private boolean isInnerElseTried(long pair, double inputs, double rows) {
    ConflictDetector.Admission admission =
        stage.space.admit(JoinPair.left(pair), JoinPair.right(pair));
    AttachedRelation attached = admission == null ? null : admission.attached();
    if (admission == null || attached == null) {
      return admission != null;
    }
    long forwards = admission.isReversed() ? JoinPair.swapped(pair) : pair;
    tryAttaching(forwards, attached, false, inputs, rows);
    tryAttaching(JoinPair.swapped(forwards), attached, true, inputs, rows);
    return false;
  }

  private void tryAttaching(
      long pair, AttachedRelation attached, boolean swapped, double inputs, double rows) {
    double leftRows = figures.rows(JoinPair.left(pair));
    double rightRows = figures.rows(JoinPair.right(pair));
    AttachmentJoins joins = new AttachmentJoins(methods);
    for (RuleSet.Numbered<JoinAlgorithm> algorithm : methods.all()) {
      offer(
          pair,
          algorithm.number(),
          inputs + joins.cost(algorithm.rule(), attached, swapped, leftRows, rightRows, rows));
    }
  }

  private void offer(long pair, int rule, double cost) {
    if (cost < bestCost
        && (demandedLeft == null || demandedLeft.equals(groups.relations(JoinPair.left(pair))))) {
      bestCost = cost;
      bestPair = JoinPair.implementedBy(pair, rule);
    }
  }

  private boolean hasKeys(long pair) {
    RelationSet left = groups.relations(JoinPair.left(pair));
    return stage.space.topology().hasKeyBetween(left, groups.relations(JoinPair.right(pair)));
  }
}
