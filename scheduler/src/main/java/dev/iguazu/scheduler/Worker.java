package dev.iguazu.scheduler;

import org.jspecify.annotations.Nullable;

/** Runs jobs of one search, on one thread at a time. */
abstract class Worker {
  private final Search search;
  private final int index;
  private long jobsRun;

  Worker(Search search, int index) {
    this.search = search;
    this.index = index;
  }

  /** Takes a job that is ready to run. Only the job that this worker is running may call it. */
  abstract void schedule(Job job);

  final Search search() {
    return search;
  }

  /** Returns this worker's number within its search, under which jobs can keep state for it. */
  final int index() {
    return index;
  }

  /** Returns what times the steps, if anything does. */
  @Nullable JobClock clock() {
    return search.clock();
  }

  final long jobsRun() {
    return jobsRun;
  }

  long steals() {
    return 0;
  }

  /** Runs a job. Whatever goes wrong in it fails its own search and nothing else. */
  final void run(Job job) {
    jobsRun++;
    try {
      search.beforeJob(job);
      job.resume(this);
    } catch (Throwable e) {
      search.fail(e);
    }
  }
}
