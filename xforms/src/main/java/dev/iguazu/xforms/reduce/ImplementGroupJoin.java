package dev.iguazu.xforms.reduce;

import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.physical.PhysicalOperator.GroupJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.HashAggregate;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import org.jspecify.annotations.Nullable;

/**
 * Groups a hash join's matches by their right row, where that is what the keys come to.
 *
 * <pre>Aggregate(r.id, Join(l, r))  =>  GroupJoin(r.id, l, r)   if id is the primary key of r</pre>
 *
 * The keys must all be r's, and hold a key without NULLs: two rows that are NULL in a UNIQUE column
 * are one group. A left join would pad r, which gives a group that has no row.
 */
public final class ImplementGroupJoin implements Refinement {
  @Override
  public String description() {
    return "Joins and groups through one table, where each right row is a group";
  }

  @Override
  public boolean changesJoins() {
    return true;
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof HashAggregate groups
        && node.input().operator() instanceof HashJoin join
        && (join.type().kind() == JoinKind.INNER || join.type().kind() == JoinKind.RIGHT)
        && node.input().right().operator() instanceof TableScan scan
        && node.input().right().columns().containsAll(groups.keys())
        && scan.read()
            .holdKey(
                groups.keys().stream()
                    .filter(key -> !scan.read().definitionOf(key).nullable())
                    .toList()))) {
      return node;
    }
    PlanNode matches = node.input();
    GroupJoin both = new GroupJoin(join, groups.keys(), groups.calls());
    double cost = matches.ownCost() + refiner.model().other(both, matches.rows(), node.rows());
    return Refiner.cheaper(
        node,
        Refiner.priced(this, both, matches.inputs(), node.columns(), node.rows(), cost)
            .after(matches.madeBy()));
  }
}
