package dev.iguazu.algebra.logical;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.ColumnSet;
import java.util.List;

/**
 * One reading of a common table. Before the search it is replaced by a copy of the definition or by
 * a {@link BufferScan}.
 *
 * @param fields a column for each field of the definition, which no other operator outside it makes
 */
public record CommonTableScan(CommonTable table, List<Column> fields) implements Leaf {
  public CommonTableScan {
    fields = List.copyOf(fields);
  }

  @Override
  public ColumnSet columns() {
    return ColumnSet.of(fields);
  }
}
