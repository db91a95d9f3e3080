package dev.iguazu.executor.vector;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import java.util.HashMap;
import java.util.Map;

/** A column that holds the number of each row of its source. */
public final class RowNumbers implements ColumnSource {
  public static final Column COLUMN = new Column(Column.deriveId(0, 0), "", "row", DataType.BIGINT);

  @Override
  public void read(int start, int count, Vector target) {
    long[] numbers = target.reset(count);
    for (int i = 0; i < count; i++) {
      numbers[i] = (long) start + i;
    }
  }

  @Override
  public void gather(int start, int[] offsets, int count, Vector target) {
    long[] numbers = target.reset(count);
    for (int i = 0; i < count; i++) {
      numbers[i] = (long) start + offsets[i];
    }
  }

  /** Returns some columns together with this one. */
  public static Map<Scalar, ColumnSource> addedTo(
      Map<? extends Scalar, ? extends ColumnSource> columns) {
    Map<Scalar, ColumnSource> all = new HashMap<>(columns);
    all.put(COLUMN, new RowNumbers());
    return all;
  }
}
