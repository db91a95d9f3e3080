package dev.iguazu.xforms.scalar;

import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.xforms.rule.Pattern;
import dev.iguazu.xforms.rule.Rewrite;

/** A rewrite of expressions, applied to every expression of every operator from the leaves up. */
public abstract class ScalarRewrite implements Rewrite<Relation> {
  ScalarRewrite() {}

  /** Returns an equal expression, or the very same one. Its operands are rewritten already. */
  abstract Scalar rewrite(Scalar scalar);

  @Override
  public final Pattern<Relation> pattern() {
    return Pattern.ANY;
  }

  @Override
  public final Relation transform(Relation operator) {
    return operator.mapScalars(this::deep);
  }

  final Scalar deep(Scalar scalar) {
    return scalar.isAtom() ? scalar : rewrite(scalar.mapOperands(this::deep));
  }
}
