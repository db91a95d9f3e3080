package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.physical.PhysicalOperator.AggregateOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Select;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import org.jspecify.annotations.Nullable;

/**
 * Joins one partition of the keys at a time, where a hash table is too large for the cache.
 *
 * <pre>HashJoin(l, r)  =>  HashJoin(l, r) partitioned</pre>
 *
 * The left rows are held for that, a round at a time. So no operator on their way may multiply
 * them, or a round would have no bound. Dense keys are not hashed, and gain nothing.
 */
public final class PartitionHashJoin implements Refinement {
  private static final double PARTITIONS = 128;

  @Override
  public String description() {
    return "Partitions both inputs of a hash join whose table exceeds the cache";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof HashJoin join) || join.keys().isEmpty()) {
      return node;
    }
    double left = node.input().rows();
    double right = node.right().rows();
    HashJoin partitioned = join.partitioned();
    CostModel model = refiner.model();
    double cost =
        model.other(partitioned, left + right, node.rows())
            + PARTITIONS
                * model.hashJoin(left / PARTITIONS, right / PARTITIONS, node.rows() / PARTITIONS);
    return cost < node.ownCost()
            && isBounded(node.input())
            && !hasDenseKey(join, node.right(), refiner)
        ? Refiner.priced(this, partitioned, node.inputs(), node.columns(), node.rows(), cost)
            .after(node.madeBy())
        : node;
  }

  /** Whether each row that the stream starts from gives one row at most. */
  private static boolean isBounded(PlanNode node) {
    return switch (node.operator()) {
      case Select select -> isBounded(node.input());
      case Compute compute -> isBounded(node.input());
      case JoinOperator join ->
          (!join.type().kind().keepsRight()
                  || Distinctness.holds(node.right(), ColumnSet.readBy(join.keys())))
              && isBounded(node.input());
      default -> node.inputs().isEmpty() || node.operator() instanceof AggregateOperator;
    };
  }

  private static boolean hasDenseKey(HashJoin join, PlanNode right, Refiner refiner) {
    return join.keys().size() == 1
        && join.keys().getFirst().right() instanceof Column key
        && Lists.any(
            right.nodes(),
            node ->
                node.operator() instanceof TableScan scan
                    && scan.read().columns().contains(key)
                    && refiner.estimator().isDense(scan.read(), key));
  }
}
