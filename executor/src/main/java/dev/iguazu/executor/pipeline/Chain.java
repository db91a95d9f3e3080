package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;
import java.util.List;
import java.util.function.Function;

/** One thread's copy of a pipeline's stages. A loop drives them, so their number costs no stack. */
final class Chain {
  private final Source.Skipping skipping;
  private final int batchRows;
  private final Stage[] stages;

  /** The input of each stage, and then the output of the last. */
  private final Batch[] batches;

  Chain(Source source, List<Function<Batch, Stage>> newStages, int batchRows) {
    this.skipping = source.skipping();
    this.batchRows = batchRows;
    this.stages = new Stage[newStages.size()];
    this.batches = new Batch[stages.length + 1];
    batches[0] = Batch.over(source.columns());
    for (int i = 0; i < stages.length; i++) {
      stages[i] = newStages.get(i).apply(batches[i]);
      batches[i + 1] = stages[i].output();
    }
  }

  Batch output() {
    return batches[stages.length];
  }

  /** Pushes rows of the source through the stages into the sink. */
  void push(int from, int to, Morsel morsel, Sink sink) {
    for (int start = from; start < to && morsel.isWanted(); ) {
      int count = Math.min(batchRows, to - start);
      if (!skipping.skips(start, start + count)) {
        batches[0].scan(start, count);
        pushBatch(morsel, sink);
      }
      start += count;
    }
  }

  /** Goes down while there are rows, then back up to the nearest stage that has more to give. */
  private void pushBatch(Morsel morsel, Sink sink) {
    int depth = 0;
    do {
      while (depth < stages.length && batches[depth].size() > 0) {
        stages[depth++].first();
      }
      if (batches[depth].size() > 0) {
        sink.consume(morsel);
      }
      while (depth > 0 && !stages[depth - 1].next()) {
        depth--;
      }
    } while (depth > 0 && morsel.isWanted());
  }
}
