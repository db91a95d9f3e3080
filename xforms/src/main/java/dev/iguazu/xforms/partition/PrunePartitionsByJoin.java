package dev.iguazu.xforms.partition;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.catalog.Partitioning;
import dev.iguazu.algebra.physical.Channels;
import dev.iguazu.algebra.physical.PhysicalOperator.Compute;
import dev.iguazu.algebra.physical.PhysicalOperator.HashJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.JoinOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Pruning;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.xforms.Refinement;
import dev.iguazu.xforms.Refiner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Has a scan wait for the keys of a join above it, and read only the partitions that can have one.
 *
 * <pre>Join(s.day = d.day, s, Filter(d))  =>  the same, with s pruned by join on day</pre>
 *
 * {@link Channels} says where that is sound. The other side must be filtered, or it is likely to
 * have a key for each partition.
 */
public final class PrunePartitionsByJoin implements Refinement {
  @Override
  public String description() {
    return "Leaves out the partitions in which a join's keys turn out to have no match";
  }

  @Override
  public PlanNode refine(PlanNode plan, @Nullable PlanNode consumer, Refiner refiner) {
    List<PlanNode> nodes = consumer == null ? plan.nodes() : List.of();
    if (!Lists.any(nodes, node -> partitioningOf(node) != null)) {
      return plan;
    }
    return marked(plan, new Channels(nodes), Set.of());
  }

  private static @Nullable Partitioning partitioningOf(PlanNode node) {
    return node.operator() instanceof TableScan scan ? scan.table().layout().partitioning() : null;
  }

  /** Takes the channels on which the joins above have sent keys by the time that a node runs. */
  private PlanNode marked(PlanNode node, Channels channels, Set<Channels.Channel> sent) {
    Partitioning partitioning = partitioningOf(node);
    if (partitioning != null) {
      return markedScan(node, partitioning, channels.portsOf(node), sent);
    }
    Set<Channels.Channel> sentToLeft = new HashSet<>(sent);
    if (node.operator() instanceof HashJoin && isFiltered(node.right())) {
      channels.portsOf(node).forEach(port -> sentToLeft.add(port.channel()));
    }
    List<PlanNode> inputs = new ArrayList<>();
    for (PlanNode input : node.inputs()) {
      boolean isLookedUp = !inputs.isEmpty() && node.operator() instanceof IndexJoin;
      inputs.add(
          isLookedUp ? input : marked(input, channels, inputs.isEmpty() ? sentToLeft : sent));
    }
    return node.withInputs(inputs);
  }

  private static boolean isFiltered(PlanNode input) {
    return Lists.any(
        input.nodes(),
        node ->
            node.operator() instanceof TableScan scan
                ? !scan.conditions().isEmpty()
                : !(node.operator() instanceof Compute || node.operator() instanceof JoinOperator));
  }

  private PlanNode markedScan(
      PlanNode node,
      Partitioning partitioning,
      List<Channels.Port> ports,
      Set<Channels.Channel> sent) {
    TableScan scan = (TableScan) node.operator();
    List<Column> keys =
        ports.stream()
            .filter(port -> Lists.any(port.channel().withFeeders(), sent::contains))
            .map(Channels.Port::column)
            .filter(
                column -> partitioning.columns().contains(scan.read().definitionOf(column).name()))
            .toList();
    List<Partition> kept =
        scan.pruning() == null ? partitioning.partitions() : scan.pruning().kept();
    return keys.isEmpty() || kept.size() < 2
        ? node
        : Refiner.priced(
                this,
                scan.withPruning(new Pruning(kept, keys)),
                List.of(),
                node.columns(),
                node.rows(),
                node.cost())
            .after(node.madeBy());
  }
}
