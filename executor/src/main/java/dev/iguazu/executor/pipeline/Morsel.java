package dev.iguazu.executor.pipeline;

/** A run of a source's rows. Outputs that are put in order of morsel keep the source's order. */
public final class Morsel {
  private final Job job;
  private final int firstOfJob;
  private final int task;

  Morsel(Job job, int firstOfJob, int task) {
    this.job = job;
    this.firstOfJob = firstOfJob;
    this.task = task;
  }

  public int index() {
    return firstOfJob + task;
  }

  boolean isWanted() {
    return job.isWanted(task);
  }

  /** Stops work on a morsel of the same pipeline, and on all after it. */
  void cancelFrom(int firstUnwanted) {
    job.cancelFrom(firstUnwanted - firstOfJob);
  }
}
