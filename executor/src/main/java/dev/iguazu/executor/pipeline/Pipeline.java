package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** A source and the streaming operators after it, put together first and then run once. */
public final class Pipeline {
  /** A small source is cut finer, since a join may make much work of each row. */
  private static final int MORSELS_PER_THREAD = 8;

  private static final int MIN_MORSEL_ROWS = 64;

  private final Source source;
  private final List<Function<Batch, Stage>> stages = new ArrayList<>();

  public Pipeline(Source source) {
    this.source = source;
  }

  /** Adds an operator, given how to make a thread's copy of it for an input. */
  public Pipeline then(Function<Batch, Stage> stage) {
    stages.add(stage);
    return this;
  }

  /** Runs to the end, and returns the sink of each thread that took part. */
  public <S extends Sink> List<S> run(Workers workers, Function<Batch, S> newSink) {
    int rows = source.end() - source.start();
    int share = Integer.highestOneBit(rows / MORSELS_PER_THREAD / workers.threads());
    int morselRows = Math.min(Math.max(share, MIN_MORSEL_ROWS), workers.granularity().morselRows());
    Job job = new Job(Math.ceilDiv(rows, morselRows));
    List<S> sinks = Collections.synchronizedList(new ArrayList<>());
    workers.run(
        job,
        rows,
        () -> {
          Chain chain = new Chain(source, stages, workers.granularity().batchRows());
          S sink = newSink.apply(chain.output());
          sinks.add(sink);
          return index -> {
            int from = source.start() + index * morselRows;
            int to = from + Math.min(morselRows, source.end() - from);
            chain.push(from, to, new Morsel(job, index), sink);
          };
        });
    return sinks;
  }
}
