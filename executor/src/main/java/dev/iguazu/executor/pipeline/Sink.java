package dev.iguazu.executor.pipeline;

/** One thread's end of a pipeline. It meets its morsels in ascending order. */
public interface Sink {
  /** Takes the current rows of the pipeline's last batch, which are at least one. */
  void consume(Morsel morsel);
}
