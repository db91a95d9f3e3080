package dev.iguazu.executor.pipeline;

import dev.iguazu.executor.expression.Batch;

/** One thread's copy of a streaming operator, which turns an input batch into any number. */
public interface Stage {
  Batch output();

  /** Moves the output to the first rows that the input's new rows give, which may be none. */
  void first();

  /** Moves the output to further rows, or returns false if the input's rows give no more. */
  default boolean next() {
    return false;
  }
}
