package dev.iguazu.executor.expression;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Dates;
import dev.iguazu.algebra.function.Decimals;
import dev.iguazu.algebra.function.Integers;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import dev.iguazu.executor.vector.Vector;
import dev.iguazu.executor.vector.WideDecimals;

/** Converts numbers, dates and timestamps on their longs. Text is boxed. */
final class CastKernel extends Expression {
  private final Expression operand;
  private final DataType from;
  private final DataType to;

  CastKernel(Cast cast, Batch batch) {
    super(batch, cast.type());
    operand = batch.compile(cast.operand());
    from = cast.operand().type();
    to = cast.type();
  }

  @Override
  Vector compute(int count) {
    Vector input = operand.evaluate();
    if (changesNothing()) {
      return input;
    }
    long[] values = resetStrict(input);
    long factor = factorFor(input);
    if (factor != 0) {
      long[] given = input.values();
      for (int i = 0; i < count; i++) {
        values[i] = given[i] * factor;
      }
      return result;
    }
    for (int i = 0; i < count; i++) {
      if (input.isNull(i)) {
        values[i] = 0;
      } else if ((input.excess(i) != 0 || !convertLong(input.values()[i], values, i))
          && !widen(input, i)) {
        result.set(i, Casts.cast(requireNonNull(input.get(i)), from, to));
      }
    }
    return result;
  }

  private boolean isExactToDecimal() {
    return to.kind() == TypeKind.DECIMAL
        && (from.kind().isInteger() || from.kind() == TypeKind.DECIMAL);
  }

  /** Returns a power of ten that converts each long of a batch without overflow, or else 0. */
  private long factorFor(Vector input) {
    long factor =
        isExactToDecimal() && to.scale() >= from.scale() ? Decimals.fit(1, from.scale(), to) : 0;
    return factor > 0 && 2 * input.magnitude() * (double) factor < (double) Decimals.max(to)
        ? factor
        : 0;
  }

  private boolean widen(Vector input, int row) {
    return isExactToDecimal()
        && WideDecimals.shiftLeft(
            input.values()[row], input.excess(row), to.scale() - from.scale(), result, row);
  }

  private boolean changesNothing() {
    return from.comparesDirectlyWith(to)
        && from.precision() <= to.precision()
        && Integers.max(from) <= Integers.max(to);
  }

  /** Returns false if the conversion needs boxed values. */
  private boolean convertLong(long value, long[] values, int row) {
    TypeKind source = from.kind();
    TypeKind target = to.kind();
    boolean isExact = source.isInteger() || source == TypeKind.DECIMAL;
    if (isExact && target == TypeKind.DECIMAL) {
      values[row] = Decimals.fit(value, from.scale(), to);
      return values[row] != Decimals.TOO_WIDE;
    } else if (isExact && target == TypeKind.DOUBLE) {
      values[row] = Double.doubleToRawLongBits(Decimals.toDouble(value, from.scale()));
    } else if (source == TypeKind.DOUBLE && target.isInteger()) {
      values[row] = Integers.fromDouble(Double.longBitsToDouble(value), to);
    } else if (source != TypeKind.TEXT && from.scale() == 0 && target.isInteger()) {
      values[row] = Integers.checked(value, to);
    } else if (source == TypeKind.DATE && target == TypeKind.TIMESTAMP) {
      values[row] = Dates.startOfDay(value);
    } else if (source == TypeKind.TIMESTAMP && target == TypeKind.DATE) {
      values[row] = Dates.dayOf(value);
    } else {
      return false;
    }
    return true;
  }
}
