package dev.iguazu.executor.expression;

import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Doubles;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.vector.WideDecimals;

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
          case ADD, SUBTRACT -> a.magnitude() + b.magnitude();
          case MULTIPLY -> a.magnitude() * b.magnitude();
          case DIVIDE, MODULO -> Double.POSITIVE_INFINITY;
        };
    long max = type.kind() == TypeKind.DECIMAL ? Decimals.max(type) : Integers.max(type);
    // The factor is far more than the doubles' rounding can need.
    return 2 * bound < (double) max;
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

    for (int i = 0; i < count; i++) {
      if (result.isNull(i)) {
        values[i] = 0;
        continue;
      }
      if (!inLongs(a, b, i, values) && !inTwoLongs(a, b, i)) {
        result.set(i, Decimals.apply(operator, a.decimalAt(i), b.decimalAt(i), type));
      }
    }
  }

  private boolean inLongs(Vector a, Vector b, int row, long[] values) {
    if (a.excess(row) != 0 || b.excess(row) != 0) {
      return false;
    }
    values[row] =
        Decimals.apply(
            operator, a.values()[row], a.type().scale(), b.values()[row], b.type().scale(), type);
    return values[row] != Decimals.TOO_WIDE;
  }

  private boolean inTwoLongs(Vector a, Vector b, int row) {
    long x = a.values()[row];
    long y = b.values()[row];
    return switch (operator) {
      case ADD -> WideDecimals.add(x, a.excess(row), y, b.excess(row), result, row);
      case SUBTRACT ->
          y != Long.MIN_VALUE
              && WideDecimals.add(x, a.excess(row), -y, -b.excess(row), result, row);
      case MULTIPLY -> WideDecimals.multiply(x, a.excess(row), y, b.excess(row), result, row);
      case DIVIDE ->
          a.excess(row) == 0
              && b.excess(row) == 0
              && WideDecimals.divide(
                  x, type.scale() - a.type().scale() + b.type().scale(), y, result, row);
      case MODULO -> false;
    };
  }
}
