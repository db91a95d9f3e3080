package dev.iguazu.executor.expression;

import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Doubles;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.vector.Vector;

/**
 * Computes on two vectors. If the magnitudes in a batch rule out overflow, exact numbers need no
 * check for each row. Otherwise each row is checked, and a decimal leaves longs only if it must.
 */
final class ArithmeticKernel extends Expression {
  private final Arithmetic.Operator operator;
  private final DataType type;
  private final Expression left;
  private final Expression right;

  ArithmeticKernel(Arithmetic arithmetic, Batch batch) {
    super(batch, arithmetic.type());
    operator = arithmetic.operator();
    type = arithmetic.type();
    left = batch.compile(arithmetic.left());
    right = batch.compile(arithmetic.right());
  }

  @Override
  Vector compute(int count) {
    Vector a = left.evaluate();
    Vector b = right.evaluate();
    long[] values = resetStrict(a, b);
    if (type.kind() == TypeKind.DOUBLE) {
      onDoubles(a, b, count, values);
    } else if (cannotFail(a, b)) {
      unchecked(a.values(), b.values(), count, values);
    } else if (type.kind() == TypeKind.DECIMAL) {
      onDecimals(a, b, count, values);
    } else {
      onIntegers(a.values(), b.values(), count, values);
    }
    return result;
  }

  private boolean cannotFail(Vector a, Vector b) {
    double bound =
        switch (operator) {
          case ADD, SUBTRACT -> magnitude(a) + magnitude(b);
          case MULTIPLY -> magnitude(a) * magnitude(b);
          case DIVIDE, MODULO -> Double.POSITIVE_INFINITY;
        };
    long max = type.kind() == TypeKind.DECIMAL ? Decimals.max(type) : Integers.max(type);
    // The factor is far more than the doubles' rounding can need.
    return 2 * bound < (double) max;
  }

  /** Returns a positive number that no absolute value exceeds. */
  private static double magnitude(Vector vector) {
    if (vector.isWide()) {
      return Double.POSITIVE_INFINITY;
    }
    long[] values = vector.values();
    long bits = 0;
    for (int i = 0, count = vector.size(); i < count; i++) {
      bits |= values[i] ^ (values[i] >> 63);
    }
    return (double) bits + 1;
  }

  private void unchecked(long[] a, long[] b, int count, long[] values) {
    if (operator == Arithmetic.Operator.MULTIPLY) {
      for (int i = 0; i < count; i++) {
        values[i] = a[i] * b[i];
      }
    } else {
      long negation = operator == Arithmetic.Operator.SUBTRACT ? -1 : 0;
      for (int i = 0; i < count; i++) {
        values[i] = a[i] + ((b[i] ^ negation) - negation);
      }
    }
  }

  private void onIntegers(long[] a, long[] b, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      values[i] = result.isNull(i) ? 0 : Integers.apply(operator, a[i], b[i], type);
    }
  }

  private void onDoubles(Vector a, Vector b, int count, long[] values) {
    for (int i = 0; i < count; i++) {
      if (!result.isNull(i)) {
        values[i] =
            Double.doubleToRawLongBits(Doubles.apply(operator, a.doubleAt(i), b.doubleAt(i)));
      }
    }
  }

  private void onDecimals(Vector a, Vector b, int count, long[] values) {
    int scaleOfA = a.type().scale();
    int scaleOfB = b.type().scale();
    for (int i = 0; i < count; i++) {
      if (result.isNull(i)) {
        values[i] = 0;
        continue;
      }
      values[i] =
          a.excess(i) == 0 && b.excess(i) == 0
              ? Decimals.apply(operator, a.values()[i], scaleOfA, b.values()[i], scaleOfB, type)
              : Decimals.TOO_WIDE;
      if (values[i] == Decimals.TOO_WIDE) {
        result.set(i, Decimals.apply(operator, a.decimalAt(i), b.decimalAt(i), type));
      }
    }
  }
}
