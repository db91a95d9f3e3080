package dev.iguazu.scheduler;

/** Where the jobs of a search run. The plan is the same wherever they do. */
public enum Driver {
  /**
   * On the caller's thread until the search proves big, then on the actors. They start in the
   * background at first need, and searches stay with their callers until then, and while there is a
   * query for each thread.
   */
  ADAPTIVE,
  /** Likewise, but the actors start when the optimizer is made, and a big search waits for them. */
  EAGER,
  /** Always on the caller's thread. */
  INLINE,
  /** Always on the actors, which start when the optimizer is made. */
  ACTORS,
  /**
   * On the caller's thread, in a random order that {@link SearchOptions#withSeed} decides, as the
   * actors might have run them. It is for finding and replaying faults.
   */
  SIMULATION
}
