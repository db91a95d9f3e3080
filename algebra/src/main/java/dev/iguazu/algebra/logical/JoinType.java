package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A kind of join with what that kind needs.
 *
 * @param test for MARK and NULL_AWARE_ANTI, a condition whose NULL differs from FALSE; else TRUE
 * @param mark for MARK, the boolean column that it adds
 */
public record JoinType(JoinKind kind, Scalar test, @Nullable Column mark) {
  public static final JoinType INNER = of(JoinKind.INNER);

  public static JoinType of(JoinKind kind) {
    return new JoinType(kind, Literal.TRUE, null);
  }

  public JoinType mapTest(UnaryOperator<Scalar> mapping) {
    return Lists.ifChanged(this, test, mapping, mapped -> new JoinType(kind, mapped, mark));
  }

  /** Returns the columns of the result, given those of the two sides. */
  public ColumnSet columns(ColumnSet left, ColumnSet right) {
    ColumnSet kept = !kind.keepsLeft() ? right : kind.keepsRight() ? left.union(right) : left;
    return mark == null ? kept : kept.union(List.of(mark));
  }

  /** Returns the conditions, and the test if there is one. */
  public List<Scalar> scalarsWith(List<Scalar> conditions) {
    return Literal.TRUE.equals(test) ? conditions : Lists.concatenate(conditions, List.of(test));
  }
}
