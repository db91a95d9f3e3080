package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.And;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.ArrayList;
import java.util.List;

/** Narrows a batch to the rows that pass conditions, testing each only on those still left. */
public final class RowFilter {
  private final Selection passing;
  private final List<Expression> conditions = new ArrayList<>();

  public RowFilter(List<? extends Scalar> conditions, Batch input) {
    passing = new Selection(input);
    for (Scalar conjunct : And.conjuncts(And.of(List.copyOf(conditions)))) {
      this.conditions.add(passing.view().compile(conjunct));
    }
  }

  public Batch output() {
    return passing.view();
  }

  /** Brings the output up to date with the input. */
  public void apply() {
    passing.selectAll();
    for (int i = 0; i < conditions.size() && passing.size() > 0; i++) {
      passing.keepTrue(passing, conditions.get(i).evaluate());
    }
  }

  /** Returns the position in the input of a row of the output. */
  public int inputRow(int row) {
    return passing.row(row);
  }
}
