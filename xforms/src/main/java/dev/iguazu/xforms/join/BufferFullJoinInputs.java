package dev.iguazu.xforms.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Lowering;
import dev.iguazu.xforms.derive.Repeatability;
import org.jspecify.annotations.Nullable;

/**
 * Computes once each input of a full join that {@link FullJoinToUnion} will have to read twice,
 * where two evaluations could differ. In {@code (SELECT ... LIMIT 1) l FULL JOIN r ON l.a < r.a}
 * the two halves of the union must see the same row.
 */
public final class BufferFullJoinInputs implements Lowering {
  @Override
  public String description() {
    return "Keeps the rows of an input that a full join without keys reads twice, if they could differ";
  }

  @Override
  public @Nullable String constructIn(Relation operator) {
    return lacksKeys(operator) && Lists.any(operator.inputs(), BufferFullJoinInputs::mayVary)
        ? "FullJoin"
        : null;
  }

  @Override
  public Relation lower(Relation tree, Copies copies) {
    return Trees.mapOperators(
        tree,
        operator ->
            lacksKeys(operator)
                ? operator.mapInputs(input -> mayVary(input) ? copies.kept(input) : input)
                : operator);
  }

  private static boolean lacksKeys(Relation operator) {
    return operator instanceof Join join
        && join.type().kind() == JoinKind.FULL
        && !FullJoinToUnion.hasKey(JoinGraph.of(join));
  }

  /** A common table that is read once will be inlined, whatever it holds. */
  private static boolean mayVary(Relation input) {
    return !Repeatability.holds(input)
        || Trees.operators(input).stream().anyMatch(CommonTableScan.class::isInstance);
  }
}
