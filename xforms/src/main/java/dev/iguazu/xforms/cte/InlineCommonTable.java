package dev.iguazu.xforms.cte;

import dev.iguazu.algebra.logical.Branch;
import dev.iguazu.algebra.logical.Project;
import dev.iguazu.algebra.logical.Relation;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import dev.iguazu.xforms.Copies;
import dev.iguazu.xforms.rule.Phase;
import dev.iguazu.xforms.rule.Rule;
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

  public Relation transform(Branch definition, List<Column> fields, int readers, Copies copies) {
    return readers == 1 && fields.equals(definition.fields())
        ? Project.keeping(definition.relation(), ColumnSet.of(fields))
        : copies.inline(definition, fields);
  }
}
