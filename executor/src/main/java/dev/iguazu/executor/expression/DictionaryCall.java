package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Call;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.TextPool;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A function of one text column that remembers its value for each entry of a dictionary. An entry
 * is computed when a row first has it, so one that no row brings can raise no error.
 */
final class DictionaryCall extends Expression {
  private static final int UNKNOWN = -1;

  private final Expression column;
  private final Batch newRows;
  private final Expression function;
  private final Vector known;
  private @Nullable TextPool dictionary;

  /** Where the value for each code is among those known, and last that for NULL. */
  private int[] placeOfEntry = new int[0];

  private int[] placeOfRow = new int[0];
  private int[] rows = new int[0];
  private long rowsSeen;

  DictionaryCall(Call call, Column column, Batch batch) {
    super(batch, call.type());
    this.column = batch.compile(column);
    newRows = batch.view();
    function = new CallKernel(call, newRows);
    known = new Vector(call.type());
  }

  @Override
  Vector compute(int count) {
    Vector texts = column.evaluate();
    rowsSeen += count;
    // With more rows than entries, some must repeat.
    if (dictionary == null && texts.texts().isDictionary() && rowsSeen > texts.texts().size()) {
      dictionary = texts.texts();
      placeOfEntry = new int[dictionary.size() + 1];
      Arrays.fill(placeOfEntry, UNKNOWN);
    }
    if (texts.texts() != dictionary) {
      newRows.select(null, count);
      return function.evaluate();
    }
    int found = placeRows(texts, count);
    if (found > 0) {
      newRows.select(rows, found);
      known.append(function.evaluate());
    }
    known.gather(0, placeOfRow, count, result);
    return result;
  }

  /** Gives each row a place, and returns how many rows bring a new entry. */
  private int placeRows(Vector texts, int count) {
    rows = Capacity.atLeast(rows, count);
    placeOfRow = Capacity.atLeast(placeOfRow, count);
    int found = 0;
    for (int i = 0; i < count; i++) {
      int entry = texts.isNull(i) ? placeOfEntry.length - 1 : texts.code(i);
      if (placeOfEntry[entry] == UNKNOWN) {
        placeOfEntry[entry] = known.size() + found;
        rows[found++] = i;
      }
      placeOfRow[i] = placeOfEntry[entry];
    }
    return found;
  }
}
