package dev.iguazu.costing.model;

import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PhysicalOperator.IndexJoin;
import dev.iguazu.algebra.physical.PhysicalOperator.TableScan;

/**
 * Prices PostgreSQL's operators, which take one row at a time, in about nanoseconds on tables that
 * are in memory.
 */
final class PostgresCostModel implements CostModel {
  private static final double READ = 50;
  private static final double EVALUATE = 25;
  private static final double PROBE = 50;
  private static final double STORE = 130;
  private static final double EMIT = 50;
  private static final double SORT_STEP = 25;

  /** The way down a B-tree, and then each row that is fetched from the heap. */
  private static final double DESCEND = 900;

  private static final double FETCH = 300;

  /** A hash table that outgrows the cache is slower to probe, and in the end goes to disk. */
  private static final double CACHE_MISS = 150;

  private static final double ROWS_IN_CACHE = 500_000;

  /** How many times as long as in a vectorized executor the other operators take. */
  private static final double ROW_AT_A_TIME = 12;

  @Override
  public double hashJoin(double probeRows, double buildRows, double rows) {
    double misses = (probeRows + buildRows) * CACHE_MISS * Math.min(1, buildRows / ROWS_IN_CACHE);
    return probeRows * PROBE + buildRows * STORE + misses + rows * EMIT;
  }

  @Override
  public double mergeJoin(double leftRows, double rightRows, double rows) {
    return (leftRows + rightRows) * (PROBE + EVALUATE) + rows * EMIT;
  }

  @Override
  public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
    return outerRows * PROBE + innerRows * STORE + outerRows * innerRows * PROBE + rows * EMIT;
  }

  @Override
  public double sort(double rows) {
    return rows * (STORE + SORT_STEP * ExecutorCostModel.log2(rows));
  }

  @Override
  public double other(PhysicalOperator operator, double inputRows, double rows) {
    return switch (operator) {
      case TableScan scan -> scan(scan, inputRows);
      case IndexJoin join -> inputRows * DESCEND + rows * (FETCH + EMIT);
      default -> ROW_AT_A_TIME * DEFAULT.other(operator, inputRows, rows);
    };
  }

  /** A range without bounds belongs to an index join, which has paid for its fetches. */
  private static double scan(TableScan scan, double tested) {
    double testing = tested * EVALUATE * scan.conditions().size();
    return switch (scan.access()) {
      case null -> testing + tested * READ;
      case IndexAccess.Range range when range.bounds().isEmpty() -> testing;
      default -> testing + DESCEND + tested * FETCH;
    };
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
