package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.logical.Leaf;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.scalar.Subquery;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Lowering;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Moves each subquery out of its expression, into a lateral join below the operator.
 *
 * <pre>
 * Filter(x IN (q), r)      =>  LateralSemiJoin(r, q)         and likewise EXISTS, NOT EXISTS, NOT IN
 * f(x IN (q)) over r       =>  f(mark) over LateralMarkJoin(r, q)
 * f((q)) over r            =>  f(CASE WHEN n > 1 THEN error ELSE v END)
 *                                over LateralJoin(r, Aggregate(v := ANY_VALUE, n := COUNT(*), q))
 * </pre>
 *
 * The check for a second row stays in the expression, so a CASE around it still guards it.
 */
public final class SubqueryToLateralJoin implements Lowering {
  @Override
  public String description() {
    return "Moves each subquery out of its expression into a lateral join";
  }

  @Override
  public @Nullable String constructIn(Relation operator) {
    return Trees.subqueriesOf(operator.scalars()).isEmpty() ? null : "Subquery";
  }

  @Override
  public Relation lower(Relation tree, Copies copies) {
    // NULLIF and others repeat an operand, and one relation must not be joined in twice.
    Relation apart =
        repeatsALeaf(tree)
            ? Trees.mapOperators(
                tree, operator -> operator.mapScalars(scalar -> copied(scalar, copies)))
            : tree;
    return Hoisting.all(apart, copies);
  }

  private static boolean repeatsALeaf(Relation tree) {
    Set<Relation> leaves = new HashSet<>();
    for (Relation operator : Trees.operators(tree)) {
      if (operator instanceof Leaf && !leaves.add(operator)) {
        return true;
      }
    }
    return false;
  }

  private static Scalar copied(Scalar scalar, Copies copies) {
    Scalar mapped = scalar.mapOperands(operand -> copied(operand, copies));
    return mapped instanceof Subquery subquery ? copies.of(subquery) : mapped;
  }
}
