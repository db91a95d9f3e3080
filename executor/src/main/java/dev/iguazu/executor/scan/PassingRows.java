package dev.iguazu.executor.scan;

import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expression;
import dev.iguazu.executor.pipeline.Morsel;
import dev.iguazu.executor.pipeline.Pipeline;
import dev.iguazu.executor.pipeline.Sink;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.RowNumbers;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** One thread's list of the {@link RowNumbers} that reach the end of a pipeline. */
final class PassingRows implements Sink {
  private final Expression numbers;
  private final Map<Integer, int[]> partsByMorsel;
  private int[] rows = new int[0];
  private int size;

  private PassingRows(Batch batch, Map<Integer, int[]> partsByMorsel) {
    this.numbers = batch.compile(RowNumbers.COLUMN);
    this.partsByMorsel = partsByMorsel;
  }

  /** Runs a pipeline whose source has row numbers, and returns those that pass, in order. */
  static int[] of(Pipeline pipeline, Workers workers) {
    Map<Integer, int[]> parts = Collections.synchronizedMap(new TreeMap<>());
    pipeline.run(workers, batch -> new PassingRows(batch, parts));
    int[] all = new int[parts.values().stream().mapToInt(part -> part.length).sum()];
    int filled = 0;
    for (int[] part : parts.values()) {
      System.arraycopy(part, 0, all, filled, part.length);
      filled += part.length;
    }
    return all;
  }

  @Override
  public void consume(Morsel morsel) {
    Vector given = numbers.evaluate();
    long[] values = given.values();
    rows = Capacity.atLeast(rows, size + given.size());
    for (int i = 0; i < given.size(); i++) {
      rows[size + i] = (int) values[i];
    }
    size += given.size();
  }

  @Override
  public void finish(Morsel morsel) {
    if (size > 0) {
      partsByMorsel.put(morsel.index(), Arrays.copyOf(rows, size));
      size = 0;
    }
  }
}
