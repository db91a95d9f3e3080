package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers a pipeline's rows in memory, in the order that one thread would have made them. */
public final class Collector {
  private final List<? extends Scalar> columns;
  private final long limit;

  /** A part starts with room for as many rows as the last had, up to this. */
  private final int mostExpected;

  private final TreeMap<Integer, Rows> partsByMorsel = new TreeMap<>();
  private long collected;

  private Collector(List<? extends Scalar> columns, long limit, int mostExpected) {
    this.mostExpected = mostExpected;
    this.columns = columns;
    this.limit = limit;
  }

  public static Rows collect(Pipeline pipeline, List<? extends Scalar> columns, Workers workers) {
    return collectLeading(pipeline, columns, Long.MAX_VALUE, workers);
  }

  /** Stops once it has the first {@code limit} rows. Any rows after those are arbitrary. */
  public static Rows collectLeading(
      Pipeline pipeline, List<? extends Scalar> columns, long limit, Workers workers) {
    Collector collector = new Collector(columns, limit, workers.granularity().morselRows());
    pipeline.run(workers, batch -> collector.new Appender(batch));
    return Rows.concatenate(columns, List.copyOf(collector.partsByMorsel.values()), workers);
  }

  private synchronized Rows newPart(Morsel morsel) {
    Rows part = new Rows(columns);
    partsByMorsel.put(morsel.index(), part);
    return part;
  }

  /** Earlier morsels go on even when there are enough rows, since their rows come first. */
  private synchronized void stopIfEnough(Morsel morsel, Rows part, int added) {
    collected += added;
    if (part.size() >= limit) {
      morsel.cancelFrom(morsel.index());
    } else if (collected >= limit) {
      morsel.cancelFrom(partsByMorsel.lastKey() + 1);
    }
  }

  private final class Appender implements Sink {
    private final Batch batch;
    private final Expressions values;
    private @Nullable Rows part;
    private int partMorsel;
    private long bytesOfEarlierParts;

    Appender(Batch batch) {
      this.batch = batch;
      this.values = new Expressions(columns, batch);
    }

    @Override
    public void consume(Morsel morsel) {
      if (part == null || partMorsel != morsel.index()) {
        bytesOfEarlierParts = heldBytes();
        int expected = part == null ? 0 : Math.min(part.size() + part.size() / 16, mostExpected);
        part = newPart(morsel);
        part.reserve(expected);
        partMorsel = morsel.index();
      }
      part.append(values.evaluate(), batch.size());
      if (limit < Long.MAX_VALUE) {
        stopIfEnough(morsel, part, batch.size());
      }
    }

    @Override
    public long heldBytes() {
      return bytesOfEarlierParts + (part == null ? 0 : part.bytes());
    }
  }
}
