package dev.iguazu.costing.model;

import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.Versioned;
import dev.iguazu.algebra.physical.PhysicalOperator;
import java.util.Map;

/**
 * Prices one operator, without its inputs. Costs are finite and not negative, and depend on the
 * arguments alone. The methods for joins and sorts run in the innermost loop of the search.
 */
public interface CostModel extends Versioned {
  /** Models the time that Iguazu's executor takes. */
  CostModel DEFAULT = new ExecutorCostModel();

  /** C_out: the sum of every join's output rows, each at least 1. */
  CostModel COUT = new OutputRowsCostModel();

  /** Returns the model of an engine. DuckDB's operators cost about what Iguazu's own do. */
  static CostModel of(Target target) {
    return switch (target) {
      case LOCAL, DUCKDB -> DEFAULT;
      case POSTGRES -> new PostgresCostModel();
      case SPARK -> new SparkCostModel();
    };
  }

  /** The built-in models, by the names that users write. */
  Map<String, CostModel> BY_NAME = Map.of("default", DEFAULT, "cout", COUT);

  double hashJoin(double probeRows, double buildRows, double rows);

  double mergeJoin(double leftRows, double rightRows, double rows);

  double nestedLoopJoin(double outerRows, double innerRows, double rows);

  double sort(double rows);

  /**
   * Prices any other operator. The input of a scan is its table, or the rows that its index finds.
   * An index join takes its left rows, and gives those that the index finds. A partitioned hash
   * join is priced for partitioning its inputs, and a group join without its join. A broadcast
   * gives each of its rows once for each node.
   */
  double other(PhysicalOperator operator, double inputRows, double rows);

  /**
   * Returns the least that any join pays to read an input. No join may cost less than this for both
   * its inputs plus {@link #joinOutputFloor}. Zero is always right; the tighter the floors, the
   * more the search prunes.
   */
  double joinInputFloor(double rows);

  /** Returns the least that any join pays to produce its output. */
  double joinOutputFloor(double rows);
}
