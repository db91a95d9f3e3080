package dev.iguazu.stress.cost;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import java.util.Objects;
import java.util.SplittableRandom;

/** Prices each operator by a hash of a seed and its row counts, so that any plan may win. */
public record ErraticCosts(long seed) implements CostModel {
  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return price("hash", probeRows, buildRows);
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return price("merge", leftRows, rightRows);
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return price("loop", outerRows, innerRows);
  }

  @Override
  public double sort(double rows) {
    return price("sort", rows, 0) / 10;
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return price(operator.getClass().getName(), inputRows, rows);
  }

  @Override
  public double joinInputFloor(double rows) {
    return 0;
  }

  @Override
  public double joinOutputFloor(double rows) {
    return 0;
  }

  /** Spreads prices over orders of magnitude, so that a longer plan often beats a shorter one. */
  private double price(String kind, double first, double second) {
    return Math.exp(new SplittableRandom(Objects.hash(seed, kind, first, second)).nextDouble(12));
  }
}
