package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Not;
import dev.iguazu.algebra.scalar.Scalar;

/**
 * Turns a negated comparison into a plain one, which scans, joins and estimates understand.
 *
 * <pre>NOT (a &lt; b)  =>  a >= b        NOT (a &lt;> b)  =>  a = b</pre>
 *
 * Both are NULL if a side is, and all other values are in one order, NaN included. {@code a IS
 * DISTINCT FROM b} is never NULL, so it is not {@code a <> b}.
 */
public final class NegateComparisons extends ScalarRewrite {
  @Override
  public String description() {
    return "Replaces NOT of a comparison by the opposite comparison";
  }

  @Override
  Scalar rewrite(Scalar scalar) {
    if (!(scalar instanceof Not(Comparison(var operator, Scalar left, Scalar right)))) {
      return scalar;
    }
    Comparison.Operator opposite =
        switch (operator) {
          case EQUAL -> Comparison.Operator.NOT_EQUAL;
          case NOT_EQUAL -> Comparison.Operator.EQUAL;
          case LESS -> Comparison.Operator.GREATER_OR_EQUAL;
          case LESS_OR_EQUAL -> Comparison.Operator.GREATER;
          case GREATER -> Comparison.Operator.LESS_OR_EQUAL;
          case GREATER_OR_EQUAL -> Comparison.Operator.LESS;
          case NOT_DISTINCT -> null;
        };
    return opposite == null ? scalar : new Comparison(opposite, left, right);
  }
}
