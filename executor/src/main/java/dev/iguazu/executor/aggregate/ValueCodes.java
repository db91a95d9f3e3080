package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** Numbers values from 0, so that equal ones have the same code. */
public final class ValueCodes {
  /** The code of NULL. */
  public static final int NONE = -1;

  private final GroupTable table;

  /** Takes a column with the type of the values. */
  public ValueCodes(Column column) {
    table = new GroupTable(new Measures(List.of(column), List.of()));
  }

  public int[] encode(Vector values, Workers workers) {
    int[] codes = new int[values.size()];
    Vector[] batch = {new Vector(values.type())};
    for (int from = 0; from < codes.length; from += batch[0].size()) {
      workers.allowance().checkNotCancelled();
      values.read(from, Math.min(workers.granularity().batchRows(), codes.length - from), batch[0]);
      int[] groups = table.find(batch, batch[0].size());
      for (int row = 0; row < batch[0].size(); row++) {
        codes[from + row] = batch[0].isNull(row) ? NONE : groups[row];
      }
    }
    return codes;
  }

  /** Returns the value of each code. */
  public Vector values() {
    return table.groups().keys()[0];
  }
}
