package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/** The rows of a buffer, with a column for each of its fields. */
public record BufferScan(Buffer buffer, List<Column> fields) implements Leaf {
  public BufferScan {
    fields = List.copyOf(fields);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }
}
