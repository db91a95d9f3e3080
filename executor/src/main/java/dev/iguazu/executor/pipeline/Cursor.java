package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;

/** One thread's way through the positions of a source. */
public interface Cursor {
  /** Takes each position for the row of that number. */
  Cursor PLAIN =
      (batch, from, to, mostRows) -> {
        int count = Math.min(mostRows, to - from);
        batch.scan(from, count);
        return from + count;
      };

  /**
   * Moves a batch to the rows of some positions, which start at {@code from} and may have no row.
   * Returns the next position.
   */
  int advance(Batch batch, int from, int to, int mostRows);
}
