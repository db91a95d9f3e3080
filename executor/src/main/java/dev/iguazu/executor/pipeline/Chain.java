package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;
import java.util.Arrays;
import java.util.List;

/** One thread's stages from a source to the sink. A loop drives them, so they cost no stack. */
final class Chain {
  private final Source.Skipping skipping;
  private final int batchRows;
  private final Stage[] stages;

  /** The input of each stage, and then the output of the last. */
  private final Batch[] batches;

  Chain(Batch scanned, Source.Skipping skipping, List<Stage> stages, int batchRows) {
    this.skipping = skipping;
    this.batchRows = batchRows;
    this.stages = stages.toArray(new Stage[0]);
    this.batches = new Batch[stages.size() + 1];
    Arrays.setAll(batches, i -> i == 0 ? scanned : stages.get(i - 1).output());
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
