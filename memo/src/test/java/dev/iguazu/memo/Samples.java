package dev.iguazu.memo;

import dev.iguazu.algebra.logical.ConstantRows;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.statistics.Estimate;
import java.util.List;
import java.util.Map;

/** The least that a memo needs to hold something. */
final class Samples {
  static final int RULES = 130;

  private static final Estimate ESTIMATE = new Estimate(1, Map.of(), List.of(), List.of());
  private static final PhysicalOperator OPERATOR =
      new PhysicalOperator.ListRows(List.of(), List.of(List.of()));

  private Samples() {}

  static Memo memo() {
    return new Memo(RULES, (operator, inputs) -> ESTIMATE);
  }

  static Group group() {
    return memo().insert(ConstantRows.SINGLE);
  }

  static Relation limit(int count) {
    return new Limit(ConstantRows.SINGLE, Ordering.ANY, 0, count);
  }

  static PlanNode plan(double rows, double cost) {
    return new PlanNode(OPERATOR, List.of(), ColumnSet.EMPTY, rows, cost);
  }
}
