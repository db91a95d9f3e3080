package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.Rule;

/** The form in which the normalizer leaves an expression. */
public final class NormalForm {
  private NormalForm() {}

  /** Returns an equal expression that no rewrite of expressions changes. */
  public static Scalar of(Scalar scalar) {
    Scalar current = scalar;
    for (Rule rule : RuleCatalogue.STANDARD.rules()) {
      if (rule instanceof ScalarRewrite rewrite) {
        current = rewrite.deep(current);
      }
    }
    return Lists.same(current, scalar) ? scalar : of(current);
  }
}
