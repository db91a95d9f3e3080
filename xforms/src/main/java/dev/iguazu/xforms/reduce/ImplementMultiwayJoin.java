package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.JoinType;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.MergeJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.MultiwayJoin;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import dev.iguazu.xforms.reduce.JoinRegion.Input;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the cycles of a region in one step, and the other inputs to that.
 *
 * <pre>Join(Join(Join(ab, bc), ca), cd)  =>  Join(MultiwayJoin(ab, bc, ca), cd)</pre>
 *
 * Any two edges of a triangle can have far more pairs than there are triangles, so no order of
 * binary joins is safe.
 */
public final class ImplementMultiwayJoin implements Refinement {
  @Override
  public String description() {
    return "Joins the cyclic part of a join one variable at a time";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    // Something may rely on the order of a merge join.
    JoinRegion region =
        JoinRegion.isJoin(consumer)
                || node.operator() instanceof MergeJoin
                || !JoinRegion.mayBeCyclic(node)
            ? null
            : JoinRegion.at(node, refiner);
    if (region == null || !region.conditionsCanWait()) {
      return node;
    }
    JoinForest forest = new JoinForest(region, null);
    if (forest.isAcyclic()) {
      return node;
    }
    double inputRows =
        forest.core.stream().mapToDouble(input -> region.reducedRows(input, false)).sum();
    MultiwayJoin join = new MultiwayJoin(JoinRegion.variablesOf(forest.core), null, List.of());
    PlanNode plan =
        node(join, Lists.map(forest.core, Input::plan), inputRows, node.rows(), refiner);
    Deque<Input> parents = new ArrayDeque<>(forest.core);
    while (!parents.isEmpty()) {
      for (JoinForest.Ear ear : forest.childrenOf(parents.remove())) {
        PlanNode right = ear.input().plan();
        double cost =
            refiner
                .model()
                .hashJoin(node.rows(), region.reducedRows(ear.input(), false), node.rows());
        plan =
            Refiner.priced(
                this,
                new HashJoin(JoinType.INNER, ear.keys(), List.of()),
                List.of(plan, right),
                plan.columns().union(right.columns()),
                node.rows(),
                cost);
        parents.add(ear.input());
      }
    }
    plan = region.withConditions(this, plan, node.rows());
    return plan.cost() < region.costToBeat(false) ? plan.narrowedTo(node.columns()) : node;
  }

  PlanNode node(
      MultiwayJoin join, List<PlanNode> inputs, double inputRows, double rows, Refiner refiner) {

    ColumnSet columns =
        inputs.stream()
            .map(PlanNode::columns)
            .reduce(ColumnSet.of(Lists.ofNullable(join.count())), ColumnSet::union);
    return refiner.node(this, join, inputs, columns, inputRows, rows);
  }
}
