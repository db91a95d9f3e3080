package dev.iguazu.executor.pipeline;

/** A run of a source's rows. Outputs that are put in order of morsel keep the source's order. */
public final class Morsel {
  private final Job job;
  private final int index;

  Morsel(Job job, int index) {
    this.job = job;
    this.index = index;
  }

  public int index() {
    return index;
  }

  boolean isWanted() {
    return job.isWanted(index);
  }

  /** Stops work on a morsel of the same source, and on all after it. */
  void cancelFrom(int firstUnwanted) {
    job.cancelFrom(firstUnwanted);
  }
}
