package dev.iguazu.memo;

import java.util.concurrent.atomic.AtomicLong;

/** Counts how often a CAS was lost to another thread, in all the searches of this process. */
public final class Contention {
  private static final AtomicLong LOST = new AtomicLong();

  private Contention() {}

  /** Passes on the outcome of a CAS. Only a lost one touches the counter. */
  public static boolean won(boolean outcome) {
    if (!outcome) {
      LOST.incrementAndGet();
    }
    return outcome;
  }

  public static long lostRaces() {
    return LOST.get();
  }
}
