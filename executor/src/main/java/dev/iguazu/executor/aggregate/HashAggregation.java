package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Morsel;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates in a table for each thread, then merges the tables one partition at a time. Where most
 * rows open a group, a large table would only miss the cache, so a thread sets its groups aside
 * whenever they fill that, and leaves the repeats to the merge.
 */
public final class HashAggregation {
  /** A key with at most so many values for each group is dense. */
  private static final int PLACES_PER_GROUP = 4;

  /** With more rows for each group, a large table saves more than it costs. */
  private static final int FEW_ROWS_PER_GROUP = 4;

  private final List<Column> keys;
  private final Measures measures;
  private final Workers workers;
  private final int groupsInCache;
  private final boolean expectsFewRepeats;

  private HashAggregation(
      List<Column> keys, List<AggregateCall> calls, double rowsPerGroup, Workers workers) {
    this.keys = keys;
    this.measures = new Measures(keys, calls);
    this.workers = workers;
    this.groupsInCache = workers.granularity().morselRows();
    this.expectsFewRepeats = rowsPerGroup <= FEW_ROWS_PER_GROUP && !measures.holdsRows();
  }

  /** Takes an estimate of the rows for each group. */
  public static Rows run(
      Pipeline input,
      List<Column> keys,
      List<AggregateCall> calls,
      double rowsPerGroup,
      Workers workers) {
    return keys.isEmpty()
        ? StreamAggregation.run(input, keys, calls, workers)
        : new HashAggregation(keys, calls, rowsPerGroup, workers).run(input);
  }

  private Rows run(Pipeline input) {
    List<Groups> tables = new ArrayList<>();
    List<PartialGroups> parts = new ArrayList<>();
    for (Grouper grouper : input.run(workers, Grouper::new)) {
      parts.addAll(grouper.setAside);
      if (grouper.table.groups().size() > 0) {
        tables.add(grouper.table.groups());
      }
    }
    if (tables.size() == 1 && parts.isEmpty()) {
      return tables.getFirst().results(tables.getFirst().size());
    }
    long total =
        tables.stream().mapToLong(Groups::size).sum()
            + parts.stream().mapToLong(part -> part.groups().size()).sum();
    workers.allowance().hold(tables.stream().mapToLong(Groups::bytes).sum());
    parts.addAll(partition(tables, parts.isEmpty() ? denseKeyOf(tables, total) : null, total));
    tables.clear();
    int count = workers.partitionCount(total);
    int each = PartialGroups.PARTITIONS / count;
    return Rows.concatenate(
        measures.outputs(),
        workers.map(
            count,
            total,
            task -> merge(parts, task * each, task * each + each - 1, (int) (total / count))),
        workers);
  }

  /** Stretches of a dense key stay dense, and so are merged without hashing. */
  private @Nullable Extent denseKeyOf(List<Groups> tables, long groups) {
    List<Vector> values = Lists.map(tables, table -> table.keys()[0]);
    if (keys.size() > 1 || !Lists.all(values, Vector::isPlain)) {
      return null;
    }
    Extent extent = values.stream().map(Extent::of).reduce(Extent.NONE, Extent::union);
    return extent.isWithin(PLACES_PER_GROUP * groups) ? extent : null;
  }

  private List<PartialGroups> partition(List<Groups> tables, @Nullable Extent dense, long total) {
    boolean copies = total > 4L * groupsInCache && !measures.holdsRows();
    List<Supplier<PartialGroups>> tasks = new ArrayList<>();
    for (Groups table : tables) {
      for (int start = 0; start < table.size(); start += groupsInCache) {
        int from = start;
        tasks.add(() -> {
          PartialGroups part =
              PartialGroups.of(
                  table, from, Math.min(table.size(), from + groupsInCache), dense, workers);
          return copies ? part.copied() : part;
        });
      }
    }
    return workers.map(tasks.size(), total, task -> tasks.get(task).get());
  }

  private Rows merge(
      List<PartialGroups> parts, int firstPartition, int lastPartition, int expected) {
    GroupTable merged = new GroupTable(measures, expected);
    Vector[] values = Keys.emptyLike(merged.groups().keys());
    int[] batch = new int[workers.granularity().batchRows()];
    parts.forEach(part -> part.mergeInto(merged, firstPartition, lastPartition, batch, values));
    return merged.groups().results(merged.groups().size());
  }

  private final class Grouper implements Sink {
    private final Batch batch;
    private final Expressions arguments;
    private final List<PartialGroups> setAside = new ArrayList<>();
    private GroupTable table = new GroupTable(measures);
    private GroupFinder groups;
    private long rowsInTable;
    private long bytesSetAside;

    Grouper(Batch batch) {
      this.batch = batch;
      this.arguments = new Expressions(measures.arguments(), batch);
      this.groups = new GroupFinder(keys, table, batch);
    }

    @Override
    public void consume(Morsel morsel) {
      if (isBetterSetAside()) {
        setAside.add(
            PartialGroups.of(table.groups(), 0, table.groups().size(), null, workers).copied());
        bytesSetAside += setAside.getLast().groups().bytes();
        table = new GroupTable(measures, groupsInCache);
        groups = new GroupFinder(keys, table, batch);
        rowsInTable = 0;
      }
      table.groups().add(arguments.evaluate(), groups.find());
      rowsInTable += batch.size();
    }

    /**
     * If the estimate is wrong, what is set aside is mostly repeats, so that may not use up the
     * memory.
     */
    private boolean isBetterSetAside() {
      int size = table.groups().size();
      return expectsFewRepeats
          && size + batch.size() >= groupsInCache
          && size > 0
          && size <= 2L * groupsInCache
          && rowsInTable < 2L * size
          && !table.isDense()
          && workers.allowance().held() < workers.allowance().limit() / 4;
    }

    @Override
    public long heldBytes() {
      return bytesSetAside + groups.bytes();
    }
  }
}
