package dev.iguazu.executor.expression;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Tests a short list of longs by one pass for each, and any other list by binary search. */
final class InListKernel extends Expression {
  private static final int MAX_PASSES = 16;

  private final Expression operand;
  private final Vector sorted;
  private final boolean listHasNull;

  /** A bit for the length of each text in the list, modulo 64. */
  private long lengths;

  InListKernel(InList list, Batch batch) {
    super(batch, DataType.BOOLEAN);
    operand = batch.compile(list.operand());
    List<Literal> known =
        list.values().stream()
            .filter(literal -> literal.value() != null)
            .sorted((a, b) -> Values.compare(requireNonNull(a.value()), requireNonNull(b.value())))
            .toList();
    sorted = Vector.of(list.operand().type(), known);
    for (int i = 0; sorted.isText() && i < sorted.size(); i++) {
      lengths |= 1L << sorted.texts().length(sorted.code(i));
    }
    listHasNull = known.size() < list.values().size();
  }

  @Override
  Vector compute(int count) {
    Vector values = operand.evaluate();
    long[] truths = resetStrict(values);
    if (sorted.size() <= MAX_PASSES && sorted.comparesAsLongs() && values.comparesAsLongs()) {
      Arrays.fill(truths, 0, count, 0);
      for (int i = 0; i < sorted.size(); i++) {
        markEqual(values.values(), sorted.values()[i], count, truths);
      }
    } else {
      for (int i = 0; i < count; i++) {
        truths[i] = !values.isNull(i) && contains(values, i) ? 1 : 0;
      }
    }
    if (listHasNull) {
      boolean[] nulls = result.writableNulls();
      for (int i = 0; i < count; i++) {
        nulls[i] |= truths[i] == 0;
      }
    }
    return result;
  }

  private static void markEqual(long[] values, long constant, int count, long[] truths) {
    for (int i = 0; i < count; i++) {
      truths[i] |= ComparisonKernel.differ(values[i], constant) ^ 1;
    }
  }

  private boolean contains(Vector values, int row) {
    if (values.isText() && (lengths >>> values.texts().length(values.code(row)) & 1) == 0) {
      return false;
    }
    int low = 0;
    int high = sorted.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      int sign = values.compare(row, sorted, middle);
      if (sign == 0) {
        return true;
      } else if (sign < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return false;
  }
}
