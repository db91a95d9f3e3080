package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Coalesce;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/** Evaluates each operand on just the rows that are still NULL. */
final class CoalesceKernel extends Expression {
  private final Expression first;
  private final Batch missing;
  private final List<Expression> fallbacks = new ArrayList<>();
  private int[] missingRows = new int[0];

  CoalesceKernel(Coalesce coalesce, Batch batch) {
    super(batch, coalesce.type());
    List<Scalar> operands = coalesce.operands();
    first = batch.compile(operands.getFirst());
    missing = batch.view();
    operands.subList(1, operands.size()).forEach(next -> fallbacks.add(missing.compile(next)));
  }

  @Override
  Vector compute(int count) {
    Vector values = first.evaluate();
    if (!values.mayHaveNulls()) {
      return values;
    }
    values.read(0, count, result);
    missingRows = Capacity.atLeast(missingRows, count);
    for (Expression fallback : fallbacks) {
      int found = 0;
      for (int i = 0; i < count; i++) {
        missingRows[found] = i;
        found += result.isNull(i) ? 1 : 0;
      }
      if (found == 0) {
        break;
      }
      missing.select(missingRows, found);
      Vector replacements = fallback.evaluate();
      for (int i = 0; i < found; i++) {
        result.copy(missingRows[i], replacements, i);
      }
    }
    return result;
  }
}
