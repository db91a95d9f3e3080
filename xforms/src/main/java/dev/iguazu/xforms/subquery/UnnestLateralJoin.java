package dev.iguazu.xforms.subquery;

import dev.iguazu.algebra.logical.LateralJoin;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Lowering;
import org.jspecify.annotations.Nullable;

/**
 * Turns any lateral join into ordinary joins, after Neumann and Kemper.
 *
 * <pre>LateralJoin(l, Filter(r.k = l.k, r))  =>  Join(r.k = l.k, l, r)</pre>
 *
 * Conditions on the outer row rise to the join. Where one cannot pass an operator, as {@code r.v <
 * l.v} cannot pass an aggregate, the operator is computed once for each distinct outer value.
 */
public final class UnnestLateralJoin implements Lowering {
  @Override
  public String description() {
    return "Turns a lateral join, however it is correlated, into ordinary joins";
  }

  @Override
  public @Nullable String constructIn(Relation operator) {
    return operator instanceof LateralJoin ? "LateralJoin" : null;
  }

  @Override
  public Relation lower(Relation tree, Copies copies) {
    return Decorrelation.all(tree, copies);
  }
}
