package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;

/** Compares two vectors. On longs it uses arithmetic alone, which the JIT turns into SIMD. */
final class ComparisonKernel extends Expression {
  private final Comparison.Operator operator;
  private final Expression left;
  private final Expression right;

  ComparisonKernel(Comparison comparison, Batch batch) {
    super(batch, DataType.BOOLEAN);
    operator = comparison.operator();
    left = batch.compile(comparison.left());
    right = batch.compile(comparison.right());
  }

  @Override
  Vector compute(int count) {
    Vector a = left.evaluate();
    Vector b = right.evaluate();
    long[] truths = resetStrict(a, b);
    if (a.comparesAsLongs() && b.comparesAsLongs()) {
      compareLongs(a.values(), b.values(), count, truths);
    } else if (a.isText() && operator.holds(1) == operator.holds(-1)) {
      equateTexts(a, b, count, truths);
    } else {
      compareValues(a, b, count, truths);
    }
    if (operator == Comparison.Operator.NOT_DISTINCT && result.mayHaveNulls()) {
      compareNulls(a, b, count, truths);
    }
    return result;
  }

  private void compareNulls(Vector a, Vector b, int count, long[] truths) {
    for (int i = 0; i < count; i++) {
      if (result.isNull(i)) {
        truths[i] = a.isNull(i) && b.isNull(i) ? 1 : 0;
      }
    }
    result.clearNulls();
  }

  private void compareLongs(long[] a, long[] b, int count, long[] truths) {
    switch (operator) {
      case EQUAL, NOT_DISTINCT -> differ(a, b, 1, count, truths);
      case NOT_EQUAL -> differ(a, b, 0, count, truths);
      case LESS -> less(a, b, 0, count, truths);
      case GREATER_OR_EQUAL -> less(a, b, 1, count, truths);
      case GREATER -> less(b, a, 0, count, truths);
      case LESS_OR_EQUAL -> less(b, a, 1, count, truths);
    }
  }

  private void equateTexts(Vector a, Vector b, int count, long[] truths) {
    boolean wantsEqual = operator.holds(0);
    boolean codesSuffice = a.texts().equals(b.texts()) && a.texts().isDictionary();
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i)) {
        boolean isEqual =
            codesSuffice
                ? a.code(i) == b.code(i)
                : a.texts().isEqual(a.code(i), b.texts(), b.code(i));
        truths[i] = isEqual == wantsEqual ? 1 : 0;
      }
    }
  }

  private void compareValues(Vector a, Vector b, int count, long[] truths) {
    int holdsBySign = 0;
    for (int sign = -1; sign <= 1; sign++) {
      holdsBySign |= operator.holds(sign) ? 1 << (sign + 1) : 0;
    }
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i)) {
        truths[i] = (holdsBySign >> (Integer.signum(a.compare(i, b, i)) + 1)) & 1;
      }
    }
  }

  /** Returns 1 if two longs differ, else 0. */
  static long differ(long a, long b) {
    return ((a - b) | (b - a)) >>> 63;
  }

  private static void differ(long[] a, long[] b, long negation, int count, long[] truths) {
    for (int i = 0; i < count; i++) {
      truths[i] = differ(a[i], b[i]) ^ negation;
    }
  }

  /** Takes the sign of the difference, corrected where the subtraction overflows. */
  private static void less(long[] x, long[] y, long negation, int count, long[] truths) {
    for (int i = 0; i < count; i++) {
      long difference = x[i] - y[i];
      truths[i] = ((difference ^ ((x[i] ^ y[i]) & (difference ^ x[i]))) >>> 63) ^ negation;
    }
  }
}
