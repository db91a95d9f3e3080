package dev.iguazu.costing.model;

import dev.iguazu.algebra.Versioned;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.Relation;
import java.util.List;

/**
 * A user's own row counts, in place of the built-in estimates. Each method is given that estimate,
 * and by default returns it. They are called from many threads at once, and must depend on their
 * arguments alone.
 */
public interface RowEstimator extends Versioned {
  /** Estimates a scan after its conditions, or any other operator but a join. */
  default double rowsOf(Relation operator, double estimate) {
    return estimate;
  }

  /**
   * Estimates the join of two or more inputs of a graph. An exact search asks for each connected
   * set, of which there may be millions.
   *
   * @param joined the operators at the top of those inputs, such as scans
   */
  default double rowsOfJoin(List<Relation> joined, JoinGraph graph, double estimate) {
    return estimate;
  }
}
