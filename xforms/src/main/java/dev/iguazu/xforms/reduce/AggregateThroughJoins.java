package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.aggregate.TwoStages;
import dev.iguazu.xforms.reduce.JoinRegion.Input;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates many-to-many joins without making their rows, after Yannakakis.
 *
 * <pre>
 * Aggregate(sum(b.x), Join(a.j = b.j AND a.k = c.k, a, b, c))
 *   =>  Aggregate(sum(s * n), Join(a, Aggregate(j, s = sum(x), b), Aggregate(k, n = count(*), c)))
 * </pre>
 *
 * The inputs form a tree. Each subtree is grouped by the keys that join it to its parent, so no
 * join gives more rows than its left input has. A sum is multiplied by the counts of the other
 * subtrees. Cycles go to a multiway join, which counts too. {@code GROUP BY b.y, c.z} would have to
 * group the subtrees by more than their keys, and is left alone.
 */
public final class AggregateThroughJoins implements Refinement {
  @Override
  public String description() {
    return "Computes counts, sums and extremes over many-to-many joins without making the joins' rows";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof AggregateOperator groups) || node.madeBy().contains(name())) {
      return node;
    }
    PlanNode top = JoinRegion.unsorted(node.input());
    JoinRegion region =
        mayMultiply(top) && Lists.all(groups.calls(), TwoStages::splits)
            ? JoinRegion.at(top, refiner)
            : null;
    if (region == null || !region.conditionsCanWait()) {
      return node;
    }
    Input largest =
        Collections.max(region.inputs, Comparator.comparingDouble(input -> input.plan().rows()));
    JoinForest forest = new JoinForest(region, largest);
    boolean isAcyclic = forest.isAcyclic();
    if (isAcyclic ? !forest.mayFanOut() : !refiner.isEnabled(ImplementMultiwayJoin.class)) {
      return node;
    }
    SplitCalls measures = new SplitCalls(groups.keys(), groups.calls(), region);
    WeightedPlan rival =
        new WeightedPlan(
            this, refiner, region, isAcyclic ? forest : new JoinForest(region, null), measures);
    for (Input root : isAcyclic ? region.inputs : List.<Input>of()) {
      if (measures.carriesFrom(root) && !rival.isLinear()) {
        rival = new WeightedPlan(this, refiner, region, new JoinForest(region, root), measures);
      }
    }
    PlanNode plan = rival.isLinear() ? rival.replacing(node) : null;
    return plan != null && plan.cost() < region.costToBeat(isAcyclic) + (node.cost() - top.cost())
        ? plan
        : node;
  }

  /** Whether some join could give more rows than either of its inputs, as far as a glance tells. */
  private static boolean mayMultiply(PlanNode node) {
    if (!JoinRegion.isJoin(node)) {
      return false;
    }
    List<Comparison> keys = ((JoinOperator) node.operator()).keys();
    List<PlanNode> sides = JoinRegion.sidesOf(node);
    return Lists.any(sides, AggregateThroughJoins::mayMultiply)
        || !Distinctness.holds(sides.getLast(), ColumnSet.readBy(keys));
  }
}
