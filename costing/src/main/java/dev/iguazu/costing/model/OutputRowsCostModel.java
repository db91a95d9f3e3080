package dev.iguazu.costing.model;

import dev.iguazu.algebra.physical.PhysicalOperator;

/** C_out, the yardstick of the join-ordering literature. Only the rows that joins produce count. */
final class OutputRowsCostModel implements CostModel {
  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return joinOutputFloor(rows);
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return joinOutputFloor(rows);
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return joinOutputFloor(rows);
  }

  @Override
  public double sort(double rows) {
    return 0;
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return 0;
  }

  @Override
  public double joinInputFloor(double rows) {
    return 0;
  }

  @Override
  public double joinOutputFloor(double rows) {
    return Math.max(1, rows);
  }
}
