package dev.iguazu.costing.model;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.Exchange;
import dev.iguazu.algebra.property.Unkeyed;

/**
 * Prices Spark's operators in about nanoseconds, summed over all nodes. A join is priced without
 * the exchanges that feed it.
 */
final class SparkCostModel implements CostModel {
  private static final double PROBE = 25;
  private static final double STORE = 60;
  private static final double EMIT = 20;

  /** Writing a row to a shuffle file, and reading and sorting it on the other side. */
  private static final double SHUFFLE = 500;

  /** A broadcast goes through the driver, and then to each node. */
  private static final double COLLECT = 500;

  private static final double COPY = 60;

  /** Past so many rows, a broadcast puts the memory of the driver and of each node at risk. */
  private static final double MOST_TO_BROADCAST = 3_000_000;

  private static final double OVERSIZED = 1e6;

  /** Each exchange starts a stage. */
  private static final double STAGE = 20_000_000;

  /** How many times as long as in a vectorized executor the other operators take. */
  private static final double GENERATED_CODE = 8;

  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    return probeRows * PROBE + buildRows * STORE + rows * EMIT;
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return (leftRows + rightRows) * STORE + rows * EMIT;
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return hashJoin(outerRows, innerRows, rows) + outerRows * innerRows * PROBE;
  }

  @Override
  public double sort(double rows) {
    return GENERATED_CODE * DEFAULT.sort(rows);
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    if (!(operator instanceof Exchange exchange)) {
      return GENERATED_CODE * DEFAULT.other(operator, inputRows, rows);
    }
    return exchange.to().equals(Unkeyed.REPLICATED)
        ? STAGE + inputRows * (inputRows > MOST_TO_BROADCAST ? OVERSIZED : COLLECT) + rows * COPY
        : STAGE + rows * SHUFFLE;
  }

  @Override
  public double joinInputFloor(double rows) {
    return rows * PROBE;
  }

  @Override
  public double joinOutputFloor(double rows) {
    return rows * EMIT;
  }
}
