package dev.iguazu.stress.cost;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;

/** Prices everything at nothing, so that every choice is a tie and every bound is met exactly. */
public record FlatCosts() implements CostModel {
  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return 0;
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return 0;
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return 0;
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
    return 0;
  }
}
