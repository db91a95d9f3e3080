package dev.iguazu.scheduler;

import java.time.Duration;

/**
 * How much of planning could run in parallel, from the times of its jobs' steps.
 *
 * @param elapsed the time that passed meanwhile
 * @param work the time of all steps together
 * @param criticalPath the longest chain of steps that each had to wait for the one before
 */
public record JobTimes(Duration elapsed, Duration work, Duration criticalPath) {
  public static final JobTimes NONE = new JobTimes(Duration.ZERO, Duration.ZERO, Duration.ZERO);

  /** Returns the times of this followed by another. */
  public JobTimes then(JobTimes next) {
    return new JobTimes(
        elapsed.plus(next.elapsed), work.plus(next.work), criticalPath.plus(next.criticalPath));
  }

  /** Returns the times of a whole whose other parts, such as parsing, are serial. */
  public JobTimes within(Duration whole) {
    Duration serial = whole.minus(elapsed);
    return serial.isNegative() ? this : then(new JobTimes(serial, serial, serial));
  }

  /** Returns work over critical path, which no number of cores can beat as a speed-up. */
  public double parallelism() {
    return (double) work.toNanos() / criticalPath.toNanos();
  }

  /**
   * Models the speed-up by Brent's bound: cores share out all but the critical path. It leaves out
   * the cost of scheduling, and the memory that they compete for.
   */
  public double speedUpOn(int cores) {
    return parallelism() / (1 + (parallelism() - 1) / cores);
  }
}
