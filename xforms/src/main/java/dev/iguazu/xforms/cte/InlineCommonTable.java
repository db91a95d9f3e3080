package dev.iguazu.xforms.cte;

import dev.iguazu.algebra.logical.Aggregate;
import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Limit;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.logical.Window;
import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.Phase;
import dev.iguazu.xforms.Rule;
import java.util.List;

/**
 * Gives each reader of a common table a copy of its definition, which is then optimized with the
 * reader's own filters and joins.
 */
public final class InlineCommonTable implements Rule {
  /** Copies of copies multiply, so a definition is copied only up to so many operators in all. */
  private static final int MOST_COPIED_OPERATORS = 500;

  @Override
  public String description() {
    return "Gives each reader of a common table its own copy of the definition";
  }

  @Override
  public Phase phase() {
    return Phase.LOWER;
  }

  /** Whether the definition is small enough to copy for so many readers. */
  public boolean promise(Relation definition, int readers) {
    return readers == 1
        || (long) readers * Trees.operators(definition).size() <= MOST_COPIED_OPERATORS;
  }

  /**
   * Whether each evaluation must give the same rows. Ties under a limit or a row number may fall
   * differently, and a sum of doubles depends on the order of its terms.
   */
  public static boolean isRepeatable(Relation definition) {
    return Trees.operators(definition).stream()
        .noneMatch(
            operator ->
                operator instanceof Limit
                    || operator instanceof Window
                    || (operator instanceof Aggregate aggregate
                        && aggregate.calls().stream().anyMatch(InlineCommonTable::dependsOnOrder)));
  }

  private static boolean dependsOnOrder(AggregateCall call) {
    return call.kind() == AggregateCall.Kind.ANY_VALUE
        || call.kind() == AggregateCall.Kind.STRING_AGG
        || call.column().type().kind() == TypeKind.DOUBLE;
  }

  public Relation transform(Branch definition, List<Column> fields, int readers, Copies copies) {
    return readers == 1 && fields.equals(definition.fields())
        ? Project.keeping(definition.relation(), ColumnSet.of(fields))
        : copies.inline(definition, fields);
  }
}
