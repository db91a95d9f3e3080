package dev.iguazu.executor.pipeline;

/**
 * The sizes of the units of work. They change speed only, so tests use tiny ones to reach every
 * boundary with little data.
 *
 * @param batchRows the most rows that pass through a pipeline together
 * @param morselRows the most rows of a source that a thread takes at a time
 */
public record Granularity(int batchRows, int morselRows) {
  public static final Granularity DEFAULT = new Granularity(1024, 32_768);

  public Granularity {
    if (batchRows < 1 || morselRows < batchRows) {
      throw new IllegalArgumentException(
          "batches of " + batchRows + " rows do not fit morsels of " + morselRows);
    }
  }
}
