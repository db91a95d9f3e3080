package dev.iguazu.executor.scan;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;

/** Finds the blocks whose bounds show that no row would pass a comparison with a constant. */
final class BlockTest implements IntPredicate {
  private record Bound(StoredColumn column, Comparison.Operator operator, Vector constant) {}

  private final List<Bound> bounds = new ArrayList<>();

  BlockTest(List<Scalar> conditions, Map<Column, StoredColumn> columns) {
    for (Scalar condition : conditions) {
      Comparison bound = Comparison.ofColumnAndConstant(condition);
      if (bound != null) {
        Vector constant = Vector.of(bound.right().type(), List.of((Literal) bound.right()));
        bounds.add(
            new Bound(
                requireNonNull(columns.get((Column) bound.left())), bound.operator(), constant));
      }
    }
  }

  @Override
  public boolean test(int block) {
    return Lists.any(bounds, bound -> !bound.column.mayHold(block, bound.operator, bound.constant));
  }
}
