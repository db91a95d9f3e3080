package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Morsel;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows whose equal keys are adjacent. Each morsel is grouped apart. A group that spans
 * morsels is then merged into the last that has a part of it.
 */
public final class StreamAggregation {
  private final Measures measures;
  private final Map<Integer, Groups> partsByMorsel = Collections.synchronizedMap(new TreeMap<>());

  private StreamAggregation(Measures measures) {
    this.measures = measures;
  }

  public static Rows run(
      Pipeline input, List<Column> keys, List<AggregateCall> calls, Workers workers) {
    return new StreamAggregation(new Measures(keys, calls)).run(input, workers);
  }

  private Rows run(Pipeline input, Workers workers) {
    input.run(workers, Grouper::new);
    List<Groups> parts = List.copyOf(partsByMorsel.values());
    if (parts.isEmpty() && measures.keys().isEmpty()) {
      return Groups.withoutKeys(measures, 1).results(1);
    }
    int[] complete = parts.stream().mapToInt(Groups::size).toArray();
    int owner = parts.size() - 1;
    for (int i = parts.size() - 2; i >= 0; i--) {
      int last = parts.get(i).size() - 1;
      if (parts.get(owner).hasKeys(0, parts.get(i).keys(), last)) {
        parts.get(owner).merge(parts.get(i), new int[] {last}, new int[] {0}, 1);
        complete[i]--;
      }
      owner = complete[i] > 0 ? i : owner;
    }
    long total = Arrays.stream(complete).asLongStream().sum();
    List<Rows> results = workers.map(parts.size(), total, i -> parts.get(i).results(complete[i]));
    return Rows.concatenate(measures.outputs(), results, workers);
  }

  private final class Grouper implements Sink {
    private final Batch batch;
    private final Expressions keys;
    private final Expressions arguments;
    private @Nullable Groups part;
    private int partMorsel;
    private long bytesOfEarlierParts;
    private long[] differences = new long[0];
    private int[] groupOfRow = new int[0];
    private int[] firstRows = new int[0];

    Grouper(Batch batch) {
      this.batch = batch;
      this.keys = new Expressions(measures.keys(), batch);
      this.arguments = new Expressions(measures.arguments(), batch);
    }

    @Override
    public void consume(Morsel morsel) {
      if (part == null || partMorsel != morsel.index()) {
        bytesOfEarlierParts = heldBytes();
        int expected = part == null ? 0 : part.size() + part.size() / 16;
        part = new Groups(measures);
        part.reserve(expected);
        partMorsel = morsel.index();
        partsByMorsel.put(partMorsel, part);
      }
      findGroups(part, keys.evaluate(), batch.size());
      part.add(arguments.evaluate(), groupOfRow);
    }

    @Override
    public long heldBytes() {
      return bytesOfEarlierParts + (part == null ? 0 : part.bytes());
    }

    private void findGroups(Groups groups, Vector[] values, int count) {
      groupOfRow = Capacity.atLeast(groupOfRow, count);
      firstRows = Capacity.atLeast(firstRows, count);
      int last = groups.size() - 1;
      int opened = 0;
      if (last < 0 || !groups.hasKeys(last, values, 0)) {
        firstRows[opened++] = 0;
      }
      groupOfRow[0] = last + opened;
      // Without keys all rows are in group 0, as the array says from the start.
      if (values.length > 0) {
        differences = Capacity.atLeast(differences, count);
        Keys.findChanges(values, count, differences);
        for (int row = 1; row < count; row++) {
          firstRows[opened] = row;
          opened += (int) ((differences[row] | -differences[row]) >>> 63);
          groupOfRow[row] = last + opened;
        }
      }
      groups.open(values, firstRows, opened);
    }
  }
}
