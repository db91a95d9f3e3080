package dev.iguazu.executor.pipeline;

/** One thread's end of a pipeline. It meets its morsels in ascending order. */
public interface Sink {
  /** Takes the current rows of the pipeline's last batch, which are at least one. */
  void consume(Morsel morsel);

  /** Hears that a morsel has no more rows, if it had any. */
  default void finish(Morsel morsel) {}

  /** Returns the memory that it has filled so far. */
  default long heldBytes() {
    return 0;
  }
}
