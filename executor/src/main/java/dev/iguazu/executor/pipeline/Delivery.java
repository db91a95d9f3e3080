package dev.iguazu.executor.pipeline;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Hands a pipeline's rows on as they come, in the order that one thread would have made them. A
 * thread holds the rows of its morsel until all earlier morsels are through, and waits for that if
 * they grow many.
 */
public final class Delivery {
  private static final long MILLIS_BETWEEN_CHECKS = 10;

  private final List<Column> columns;
  private final Consumer<Rows> recipient;
  private final Workers workers;
  private final BitSet finished = new BitSet();

  private Delivery(List<Column> columns, Consumer<Rows> recipient, Workers workers) {
    this.columns = columns;
    this.recipient = recipient;
    this.workers = workers;
  }

  /** The recipient is called on any of the query's threads, but on one at a time. */
  public static void run(
      Pipeline pipeline, List<Column> columns, Consumer<Rows> recipient, Workers workers) {
    Delivery delivery = new Delivery(columns, recipient, workers);
    pipeline.run(workers, batch -> delivery.new Courier(batch));
  }

  /** Returns false if the morsel is given up first, as when an earlier one has failed. */
  private synchronized boolean awaitTurn(Morsel morsel) {
    while (morsel.isWanted() && finished.nextClearBit(0) < morsel.index()) {
      workers.allowance().checkNotCancelled();
      try {
        wait(MILLIS_BETWEEN_CHECKS);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
      }
    }
    return morsel.isWanted();
  }

  private synchronized void passTurn(Morsel morsel) {
    finished.set(morsel.index());
    notifyAll();
  }

  private final class Courier implements Sink {
    private final Batch batch;
    private final Expressions values;
    private Rows part = new Rows(columns);

    Courier(Batch batch) {
      this.batch = batch;
      this.values = new Expressions(columns, batch);
    }

    @Override
    public void consume(Morsel morsel) {
      part.append(values.evaluate(), batch.size());
      if (part.size() >= workers.granularity().morselRows()) {
        deliver(morsel);
      }
    }

    @Override
    public void finish(Morsel morsel) {
      deliver(morsel);
      passTurn(morsel);
    }

    private void deliver(Morsel morsel) {
      if (part.size() > 0 && awaitTurn(morsel)) {
        recipient.accept(part);
        part = new Rows(columns);
      }
    }
  }
}
