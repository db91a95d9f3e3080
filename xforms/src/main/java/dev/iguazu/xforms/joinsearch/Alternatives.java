package dev.iguazu.xforms.joinsearch;

import dev.iguazu.memo.JoinPair;

/** The ways to make each join group that one stage of the search considers. */
interface Alternatives {
  /** Replaces the list's content with the group's {@link JoinPair}s, in a fixed order. */
  void list(int group, LongList pairs);

  /** Whether every pair is known to have an equality to hash on. */
  boolean allHaveKeys();
}
