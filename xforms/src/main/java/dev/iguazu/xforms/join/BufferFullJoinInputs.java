package dev.iguazu.xforms.join;

import dev.iguazu.algebra.join.JoinTopology;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.CommonTable;
import dev.iguazu.algebra.logical.CommonTableScan;
import dev.iguazu.algebra.logical.Join;
import dev.iguazu.algebra.logical.JoinGraph;
import dev.iguazu.algebra.logical.JoinKind;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Lowering;
import dev.iguazu.xforms.cte.InlineCommonTable;
import java.util.List;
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
    return lacksKeys(operator) && operator.inputs().stream().anyMatch(BufferFullJoinInputs::mayVary)
        ? "FullJoin"
        : null;
  }

  @Override
  public Relation lower(Relation tree, Copies copies) {
    return Trees.mapOperators(
        tree,
        operator ->
            lacksKeys(operator)
                ? operator.mapInputs(input -> mayVary(input) ? kept(input, copies) : input)
                : operator);
  }

  private static boolean lacksKeys(Relation operator) {
    return operator instanceof Join join
        && join.type().kind() == JoinKind.FULL
        && new JoinTopology(JoinGraph.of(join))
            .attached().stream().allMatch(side -> side.keys().isEmpty());
  }

  /** A common table that is read once will be inlined, whatever it holds. */
  private static boolean mayVary(Relation input) {
    return !InlineCommonTable.isRepeatable(input)
        || Trees.operators(input).stream().anyMatch(CommonTableScan.class::isInstance);
  }

  private static Relation kept(Relation input, Copies copies) {
    List<Column> fields = List.copyOf(input.columns());
    return copies.read(
        new CommonTable("input", new Branch(input, fields), CommonTable.Sharing.MATERIALIZED),
        fields);
  }
}
