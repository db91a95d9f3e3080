package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Evaluates each branch on just the rows that reach it, then puts the results back in order. */
final class CaseKernel extends Expression {
  private final Selection remaining;
  private final Selection chosen;
  private final List<Expression> conditions = new ArrayList<>();
  private final List<Expression> results = new ArrayList<>();
  private final Expression otherwise;

  /** The results of one branch after those of another, and where each row's is. */
  private final Vector pieces;

  private int[] positions = new int[0];

  CaseKernel(Case choice, Batch batch) {
    super(batch, choice.type());
    remaining = new Selection(batch);
    chosen = new Selection(batch);
    for (Case.Branch branch : choice.branches()) {
      conditions.add(remaining.view().compile(branch.condition()));
      results.add(chosen.view().compile(branch.result()));
    }
    otherwise = remaining.view().compile(choice.otherwise());
    pieces = new Vector(choice.type());
  }

  @Override
  Vector compute(int count) {
    positions = Capacity.atLeast(positions, count);
    pieces.reset(0);
    remaining.selectAll();
    for (int i = 0; i < conditions.size() && remaining.size() > 0; i++) {
      Vector condition = conditions.get(i).evaluate();
      chosen.keepTrue(remaining, condition);
      addPiece(chosen, results.get(i));
      remaining.drop(condition, true);
    }
    addPiece(remaining, otherwise);
    pieces.gather(0, positions, count, result);
    return result;
  }

  private void addPiece(Selection rows, Expression value) {
    if (rows.size() > 0) {
      for (int i = 0; i < rows.size(); i++) {
        positions[rows.row(i)] = pieces.size() + i;
      }
      pieces.append(value.evaluate());
    }
  }
}
