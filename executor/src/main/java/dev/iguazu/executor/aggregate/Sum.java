package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.vector.Vector;

/** A sum, from which SUM and AVG both take their result. */
interface Sum extends Accumulator {
  /** Sets the result's row of a group to the group's sum divided by a positive number. */
  void divide(int group, long divisor, Vector result);
}
