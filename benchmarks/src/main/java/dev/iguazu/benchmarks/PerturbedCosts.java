package dev.iguazu.benchmarks;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import java.util.Objects;
import java.util.SplittableRandom;

/** The default costs, each off by a factor that follows from a seed and the row counts. */
record PerturbedCosts(long seed) implements CostModel {
  private static final double MOST_FACTOR = 8;

  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return DEFAULT.hashJoin(probeRows, buildRows, rows) * factor("hash", probeRows, buildRows);
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return DEFAULT.mergeJoin(leftRows, rightRows, rows) * factor("merge", leftRows, rightRows);
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return DEFAULT.nestedLoopJoin(outerRows, innerRows, rows)
        * factor("loop", outerRows, innerRows);
  }

  @Override
  public double sort(double rows) {
    return DEFAULT.sort(rows) * factor("sort", rows, 0);
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return DEFAULT.other(operator, inputRows, rows)
        * factor(operator.getClass().getName(), inputRows, rows);
  }

  @Override
  public double joinInputFloor(double rows) {
    return DEFAULT.joinInputFloor(rows) / MOST_FACTOR;
  }

  @Override
  public double joinOutputFloor(double rows) {
    return DEFAULT.joinOutputFloor(rows) / MOST_FACTOR;
  }

  private double factor(String kind, double first, double second) {
    return Math.pow(
        MOST_FACTOR,
        new SplittableRandom(Objects.hash(seed, kind, first, second)).nextDouble(-1, 1));
  }
}
