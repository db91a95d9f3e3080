package dev.iguazu.xforms.partition;

import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.function.WrittenCall;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Pruning;
import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the partitions whose bounds refute a scan's conditions.
 *
 * <pre>Scan(t where day &gt;= '2024-06-01')  =>  the same, reading only the partitions from June on
 * </pre>
 *
 * The conditions stay, as a partition that is kept may hold rows that fail them.
 */
public final class PrunePartitions implements Refinement {
  @Override
  public String description() {
    return "Leaves out the partitions whose bounds refute a scan's conditions";
  }

  @Override
  public PlanNode refine(PlanNode node, @Nullable PlanNode consumer, Refiner refiner) {
    if (!(node.operator() instanceof TableScan scan)) {
      return node;
    }
    Partitioning partitioning = scan.table().layout().partitioning();
    if (partitioning == null) {
      return node;
    }
    Refutation refutation = new Refutation(scan.read(), partitioning);
    Scalar condition = WrittenCall.approximated(And.of(scan.conditions()));
    List<Partition> kept =
        partitioning.partitions().stream()
            .filter(partition -> refutation.mayHold(condition, partition))
            .toList();
    double share = kept.size() / Math.max(1.0, partitioning.partitions().size());
    return Refiner.priced(
            this,
            scan.withPruning(new Pruning(kept, List.of())),
            List.of(),
            node.columns(),
            node.rows(),
            node.cost() * share)
        .after(node.madeBy());
  }
}
