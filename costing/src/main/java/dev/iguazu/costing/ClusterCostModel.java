package dev.iguazu.costing;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.property.Unkeyed;
import dev.iguazu.costing.model.CostModel;

/**
 * Adds to each join of a model what it takes to bring its inputs together on a cluster: a broadcast
 * of the right one, or a redistribution of both. The search for a join order uses this, before it
 * is known how the rows will lie.
 */
public record ClusterCostModel(CostModel local, int nodes) implements CostModel {
  private static final Exchange BROADCAST = new Exchange(Unkeyed.REPLICATED, Ordering.ANY);
  private static final Exchange REDISTRIBUTE = new Exchange(Unkeyed.SCATTERED, Ordering.ANY);

  private double broadcast(double rows) {
    return local.other(BROADCAST, rows, rows * nodes);
  }

  private double redistribute(double leftRows, double rightRows) {
    return local.other(REDISTRIBUTE, leftRows, leftRows)
        + local.other(REDISTRIBUTE, rightRows, rightRows);
  }

  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return local.hashJoin(probeRows, buildRows, rows)
        + Math.min(broadcast(buildRows), redistribute(probeRows, buildRows));
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return local.mergeJoin(leftRows, rightRows, rows) + redistribute(leftRows, rightRows);
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return local.nestedLoopJoin(outerRows, innerRows, rows) + broadcast(innerRows);
  }

  @Override
  public double sort(double rows) {
    return local.sort(rows);
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return local.other(operator, inputRows, rows);
  }

  @Override
  public double joinInputFloor(double rows) {
    return local.joinInputFloor(rows);
  }

  @Override
  public double joinOutputFloor(double rows) {
    return local.joinOutputFloor(rows);
  }
}
