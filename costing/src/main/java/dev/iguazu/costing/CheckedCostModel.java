package dev.iguazu.costing;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import java.util.function.DoubleSupplier;

/** Holds somebody else's cost model to the contract, and names it where it fails. */
public record CheckedCostModel(CostModel model) implements CostModel {
  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return checked("hashJoin", () -> model.hashJoin(probeRows, buildRows, rows));
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return checked("mergeJoin", () -> model.mergeJoin(leftRows, rightRows, rows));
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return checked("nestedLoopJoin", () -> model.nestedLoopJoin(outerRows, innerRows, rows));
  }

  @Override
  public double sort(double rows) {
    return checked("sort", () -> model.sort(rows));
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return checked("other", () -> model.other(operator, inputRows, rows));
  }

  @Override
  public double joinInputFloor(double rows) {
    return checked("joinInputFloor", () -> model.joinInputFloor(rows));
  }

  @Override
  public double joinOutputFloor(double rows) {
    return checked("joinOutputFloor", () -> model.joinOutputFloor(rows));
  }

  private double checked(String method, DoubleSupplier pricing) {
    return UserFigures.checked(this::name, method, pricing);
  }

  private String name() {
    return "cost model " + model.getClass().getName();
  }
}
