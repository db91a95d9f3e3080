package dev.iguazu.executor.scan;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Partition;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.physical.Channels;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.physical.Pruning;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.Tables;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Keeps the keys that joins send to the scans that wait for them, and opens each such scan on only
 * the partitions that have one. So it takes no other part in a {@link Transfer}.
 */
final class JoinPruning {
  private record Keys(Column column, Vector values) {}

  private final Channels channels;
  private final IdentityHashMap<PlanNode, List<Keys>> waiting = new IdentityHashMap<>();

  JoinPruning(Channels channels, List<PlanNode> scans) {
    this.channels = channels;
    scans.forEach(scan -> waiting.put(scan, new ArrayList<>()));
  }

  void send(PlanNode join, Rows right) {
    for (Channels.Port sender :
        waiting.isEmpty() ? List.<Channels.Port>of() : channels.portsOf(join)) {
      waiting.forEach((scan, received) -> {
        for (Channels.Port port : channels.portsOf(scan)) {
          if (port.channel().withFeeders().contains(sender.channel())) {
            received.add(new Keys(port.column(), right.vectors(List.of(sender.column()))[0]));
          }
        }
      });
    }
  }

  /** The keys also filter the rows of the partitions that are read. */
  TableReader open(PlanNode node, Tables tables, Workers workers) {
    TableScan scan = (TableScan) node.operator();
    Pruning pruning = requireNonNull(scan.pruning());
    List<String> key = requireNonNull(scan.table().layout().partitioning()).columns();
    List<Partition> kept = new ArrayList<>(pruning.kept());
    List<Keys> received = requireNonNull(waiting.remove(node));
    for (Keys keys : received) {
      if (pruning.byJoinOn().contains(keys.column)) {
        int position = key.indexOf(scan.read().definitionOf(keys.column).name());
        Set<Object> values = new TreeSet<>(Values::compare);
        IntStream.range(0, keys.values.size())
            .mapToObj(keys.values::get)
            .filter(Objects::nonNull)
            .forEach(values::add);
        kept.removeIf(partition ->
            partition.bounds().get(position) instanceof Partition.Listed listed
                && !Lists.any(
                    listed.values(),
                    each -> each.value() != null && values.contains(each.value())));
      }
    }
    TableReader reader = new TableReader(node, tables.partitions(scan.table(), kept), workers);
    for (Keys keys : received) {
      if (scan.reducedOn().contains(keys.column) && keys.values.size() < reader.expectedRows()) {
        reader.offer(
            keys.column,
            new KeyFilter(
                keys.values, keys.values.type(), Candidates.all(keys.values.size()), workers));
      }
    }

    return reader;
  }
}
