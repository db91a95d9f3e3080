package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** AND or OR. Each operand sees only the rows that the earlier ones left undecided. */
final class ConnectiveKernel extends Expression {
  private final boolean decisive;
  private final Selection undecided;
  private final List<Expression> operands;

  /** Takes the value of an operand that decides the result: false for AND, true for OR. */
  ConnectiveKernel(List<Scalar> operands, boolean decisive, Batch batch) {
    super(batch, DataType.BOOLEAN);
    this.decisive = decisive;
    this.undecided = new Selection(batch);
    this.operands = new ArrayList<>();
    for (Scalar operand : operands) {
      this.operands.add(undecided.view().compile(operand));
    }
  }

  @Override
  Vector compute(int count) {
    long[] truths = result.reset(count);
    undecided.selectAll();
    for (int i = 0; i < operands.size() && undecided.size() > 0; i++) {
      Vector operand = operands.get(i).evaluate();
      if (operand.mayHaveNulls()) {
        noteNulls(operand);
      }
      undecided.drop(operand, decisive);
    }
    long decided = decisive ? 1 : 0;
    Arrays.fill(truths, 0, count, decided);
    for (int i = 0; i < undecided.size(); i++) {
      truths[undecided.row(i)] = decided ^ 1;
    }
    if (result.mayHaveNulls()) {
      boolean[] nulls = result.writableNulls();
      for (int i = 0; i < count; i++) {
        nulls[i] &= truths[i] != decided;
      }
    }
    return result;
  }

  private void noteNulls(Vector operand) {
    boolean[] nulls = result.writableNulls();
    for (int i = 0; i < undecided.size(); i++) {
      nulls[undecided.row(i)] |= operand.isNull(i);
    }
  }
}
