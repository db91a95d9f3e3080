package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * A predicate on one text column that remembers its verdict on each entry of a dictionary. An entry
 * is tested when a row first has it, so one that no row brings can raise no error.
 */
final class DictionaryPredicate extends Expression {
  /** With so many rows for each entry, a good share of them are repeats. */
  private static final double ROWS_PER_ENTRY = 0.75;

  // The lowest bit of a verdict is its truth value, and the next says that it is known.
  private static final byte UNTESTED = 0;
  private static final byte FALSE = 2;
  private static final byte TRUE = 3;
  private static final byte NULL = 6;

  private final Expression column;
  private final Batch untested;
  private final Expression predicate;

  private @Nullable TextPool dictionary;

  /** A verdict for each code, and a last one for NULL. */
  private byte[] verdicts = new byte[0];

  private boolean anyVerdictIsNull;
  private int[] untestedRows = new int[0];
  private long rowsSeen;

  DictionaryPredicate(Scalar predicate, Column column, Batch batch) {
    super(batch, DataType.BOOLEAN);
    this.column = batch.compile(column);
    this.untested = batch.view();
    this.predicate = Kernels.rowByRow(predicate, untested);
  }

  @Override
  Vector compute(int count) {
    Vector texts = column.evaluate();
    TextPool pool = texts.texts();
    rowsSeen += count;
    if (dictionary == null && pool.isDictionary() && rowsSeen >= ROWS_PER_ENTRY * pool.size()) {
      dictionary = pool;
      verdicts = new byte[pool.size() + 1];
    }
    if (pool != dictionary) {
      untested.select(null, count);
      return predicate.evaluate();
    }
    if (!lookUp(texts, count)) {
      testNewEntries(texts, count);
      lookUp(texts, count);
    }
    return result;
  }

  /** Fills the result from the verdicts, and returns whether there was one for each row. */
  private boolean lookUp(Vector texts, int count) {
    long[] truths = result.reset(count);
    int tested = FALSE;
    for (int i = 0; i < count; i++) {
      byte verdict = verdicts[entry(texts, i)];
      truths[i] = verdict & 1;
      tested &= verdict;
    }
    if (anyVerdictIsNull) {
      boolean[] nulls = result.writableNulls();
      for (int i = 0; i < count; i++) {
        nulls[i] = verdicts[entry(texts, i)] == NULL;
      }
    }
    return tested != UNTESTED;
  }

  private void testNewEntries(Vector texts, int count) {
    untestedRows = Capacity.atLeast(untestedRows, count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (verdicts[entry(texts, i)] == UNTESTED) {
        verdicts[entry(texts, i)] = FALSE;
        untestedRows[found++] = i;
      }
    }
    untested.select(untestedRows, found);
    Vector truths = predicate.evaluate();
    for (int i = 0; i < found; i++) {
      anyVerdictIsNull |= truths.isNull(i);
      verdicts[entry(texts, untestedRows[i])] =
          truths.isNull(i) ? NULL : truths.values()[i] == 0 ? FALSE : TRUE;
    }
  }

  private int entry(Vector texts, int row) {
    return texts.isNull(row) ? verdicts.length - 1 : texts.code(row);
  }
}
