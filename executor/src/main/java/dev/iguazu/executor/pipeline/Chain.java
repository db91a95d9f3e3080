package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;
import java.util.Arrays;
import java.util.List;

/** One thread's stages from a source to the sink. A loop drives them, so they cost no stack. */
final class Chain {
  private final Cursor cursor;
  private final Allowance allowance;
  private final int batchRows;
  private final Stage[] stages;

  /** The input of each stage, and then the output of the last. */
  private final Batch[] batches;

  Chain(Batch scanned, Cursor cursor, List<Stage> stages, Workers workers) {
    this.cursor = cursor;
    this.allowance = workers.allowance();
    this.batchRows = workers.granularity().batchRows();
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
      start = cursor.advance(batches[0], start, to, batchRows);
      pushBatch(morsel, sink);
    }
    sink.finish(morsel);
  }

  /** Goes down while there are rows, then back up to the nearest stage that has more to give. */
  private void pushBatch(Morsel morsel, Sink sink) {
    int depth = 0;
    do {
      allowance.checkNotCancelled();
      while (depth < stages.length && batches[depth].size() > 0) {
        stages[depth++].first();
      }
      if (batches[depth].size() > 0) {
        long before = sink.heldBytes();
        sink.consume(morsel);
        allowance.hold(sink.heldBytes() - before);
      }
      while (depth > 0 && !stages[depth - 1].next()) {
        depth--;
      }
    } while (depth > 0 && morsel.isWanted());
  }
}
