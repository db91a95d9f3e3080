package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Morsel;
import dev.iguazu.executor.pipeline.Partitions;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** Aggregates in a table for each thread, then merges the tables one partition at a time. */
public final class HashAggregation {
  private final List<Column> keys;
  private final Measures measures;
  private final Workers workers;

  private HashAggregation(List<Column> keys, List<AggregateCall> calls, Workers workers) {
    this.keys = keys;
    this.measures = new Measures(keys, calls);
    this.workers = workers;
  }

  public static Rows run(
      Pipeline input, List<Column> keys, List<AggregateCall> calls, Workers workers) {
    return keys.isEmpty()
        ? StreamAggregation.run(input, keys, calls, workers)
        : new HashAggregation(keys, calls, workers).run(input);
  }

  private Rows run(Pipeline input) {
    List<GroupTable> tables =
        input.run(workers, Grouper::new).stream()
            .map(grouper -> grouper.table)
            .filter(table -> table.groups().size() > 0)
            .toList();
    if (tables.size() == 1) {
      Groups groups = tables.getFirst().groups();
      return groups.results(groups.size());
    }
    long total = tables.stream().mapToLong(table -> table.groups().size()).sum();
    int count = workers.partitionCount(total);
    List<Partitions> partitions =
        workers.map(tables.size(), total, i -> tables.get(i).partition(count, workers));
    List<Rows> parts = workers.map(count, total, partition -> merge(tables, partitions, partition));
    return Rows.concatenate(measures.outputs(), parts, workers);
  }

  private Rows merge(List<GroupTable> tables, List<Partitions> partitions, int partition) {
    GroupTable merged = new GroupTable(measures);
    Vector[] keys = Keys.emptyLike(merged.groups().keys());
    int[] batch = new int[workers.granularity().batchRows()];
    for (int table = 0; table < tables.size(); table++) {
      Groups partial = tables.get(table).groups();
      Partitions members = partitions.get(table);
      for (int from = members.start(partition);
          from < members.end(partition);
          from += batch.length) {
        int count = Math.min(batch.length, members.end(partition) - from);
        System.arraycopy(members.rows(), from, batch, 0, count);
        for (int key = 0; key < keys.length; key++) {
          partial.keys()[key].gather(0, batch, count, keys[key]);
        }
        merged.groups().merge(partial, batch, merged.find(keys, count), count);
      }
    }
    return merged.groups().results(merged.groups().size());
  }

  private final class Grouper implements Sink {
    private final Expressions arguments;
    private final GroupTable table = new GroupTable(measures);
    private final GroupFinder groups;

    Grouper(Batch batch) {
      this.arguments = new Expressions(measures.arguments(), batch);
      this.groups = new GroupFinder(keys, table, batch);
    }

    @Override
    public void consume(Morsel morsel) {
      table.groups().add(arguments.evaluate(), groups.find());
    }

    @Override
    public long heldBytes() {
      return groups.bytes();
    }
  }
}
