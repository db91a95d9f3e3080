package dev.iguazu.planner;

import org.jspecify.annotations.Nullable;

/**
 * Keeps plans as bytes, beyond the life of a planner. The planner checks all that it gets back, so
 * a store may lose or damage an entry at no greater cost than a miss. Called from many threads.
 */
public interface PlanStore {
  /** The length of each key. */
  int KEY_BYTES = 16;

  /** No entry is longer. A larger plan is not stored. */
  int MOST_ENTRY_BYTES = 256 << 10;

  /** Returns null if there is no entry, or none to be had promptly. */
  byte @Nullable [] get(byte[] key);

  /** Replaces the entry of a key, if it can. */
  void put(byte[] key, byte[] entry);
}
