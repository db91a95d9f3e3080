package dev.iguazu.algebra;

import org.jspecify.annotations.Nullable;

/**
 * Somebody's code that a plan depends on. The planner cannot see when such code changes, so plans
 * that it had a part in are cached only if it gives a version.
 */
public interface Versioned {
  /** Returns a text that changes whenever the behaviour does, or null to bypass the caches. */
  default @Nullable String version() {
    return null;
  }
}
