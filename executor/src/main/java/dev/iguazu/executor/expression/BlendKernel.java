package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Case;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;

/**
 * A CASE of one branch between two columns or constants. Neither can fail, so it reads both and has
 * no branch.
 */
final class BlendKernel extends Expression {
  private final Expression condition;
  private final Expression ifTrue;
  private final Expression otherwise;
  private long[] masks = new long[0];

  BlendKernel(Case choice, Batch batch) {
    super(batch, choice.type());
    condition = batch.compile(choice.branches().getFirst().condition());
    ifTrue = batch.compile(choice.branches().getFirst().result());
    otherwise = batch.compile(choice.otherwise());
  }

  /** Texts may lie in two pools. */
  static boolean suits(Case choice) {
    return choice.branches().size() == 1
        && choice.branches().getFirst().result().isAtom()
        && choice.otherwise().isAtom()
        && choice.type().kind() != TypeKind.TEXT;
  }

  @Override
  Vector compute(int count) {
    findMasks(condition.evaluate(), count);
    Vector a = ifTrue.evaluate();
    Vector b = otherwise.evaluate();
    long[] values = result.reset(count);
    long[] x = a.values();
    long[] y = b.values();
    for (int i = 0; i < count; i++) {
      values[i] = (x[i] & masks[i]) | (y[i] & ~masks[i]);
    }
    if (a.mayHaveNulls() || b.mayHaveNulls()) {
      boolean[] nulls = result.writableNulls();
      for (int i = 0; i < count; i++) {
        nulls[i] = (((a.isNull(i) ? 1 : 0) & masks[i]) | ((b.isNull(i) ? 1 : 0) & ~masks[i])) != 0;
      }
    }
    for (int i = 0; (a.isWide() || b.isWide()) && i < count; i++) {
      result.writableExcesses()[i] = masks[i] == 0 ? b.secondLong(i) : a.secondLong(i);
    }
    return result;
  }

  private void findMasks(Vector truths, int count) {
    masks = Capacity.atLeast(masks, count);
    long[] values = truths.values();
    for (int i = 0; i < count; i++) {
      masks[i] = -values[i];
    }
    for (int i = 0; truths.mayHaveNulls() && i < count; i++) {
      masks[i] &= truths.isNull(i) ? 0 : -1;
    }
  }
}
