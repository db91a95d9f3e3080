package dev.iguazu.executor.scan;

import dev.iguazu.algebra.logical.ScannedColumns;
import dev.iguazu.algebra.physical.IndexAccess;
import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.sort.SampleSort;
import dev.iguazu.executor.storage.ColumnBuilder;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An index that finds ranges: some columns of a table in ascending order, NULLs last. If the table
 * is stored in that order, it is its own index.
 */
final class SortedEntries {
  private record Key(List<String> columns) {}

  private final List<String> names;
  private final StoredTable entries;
  private final int @Nullable [] rows;

  private SortedEntries(
      StoredTable table, List<Column> columns, List<String> names, Workers workers) {
    this.names = names;
    if (table.ascendsOn(names, /* strictly= */ false)) {
      this.rows = null;
      this.entries = table;
    } else {
      int[] order =
          SampleSort.permutation(
              new Rows(columns, table.unpack(names), table.rowCount()),
              Ordering.ascending(columns),
              workers);
      Map<String, StoredColumn> sorted = new HashMap<>();
      names.forEach(name -> sorted.put(name, ColumnBuilder.reordered(table.column(name), order)));
      this.rows = order;
      this.entries = new StoredTable(table.rowCount(), sorted);
    }
  }

  /** Returns the index on some columns, which is built at its first use and kept with the table. */
  static SortedEntries of(
      StoredTable table, ScannedColumns read, List<Column> columns, Workers workers) {
    List<String> names = read.namesOf(columns);
    return table.index(
        new Key(names),
        SortedEntries.class,
        () -> new SortedEntries(table, columns, names, workers.withoutLimit()));
  }

  /** Returns the indexed columns, in order, as a table. */
  StoredTable entries() {
    return entries;
  }

  /** Returns the rows of a range in the table, or else in the {@link #entries}. */
  Candidates find(IndexAccess.Range range, boolean inTable) {
    int from = 0;
    int to = entries.rowCount();
    for (int i = 0; i < names.size(); i++) {
      StoredColumn column = entries.column(names.get(i));
      for (Comparison bound : range.bounds()) {
        if (bound.left().equals(range.index().get(i))) {
          Comparison.Operator operator = bound.operator();
          Literal constant = (Literal) bound.right();
          int gap = operator.holds(0) ? 0 : 1;
          from = operator.holds(-1) ? from : first(column, from, to, constant, gap);
          to =
              operator.holds(1)
                  ? first(column, from, to, new Literal(null, constant.type()), 0)
                  : first(column, from, to, constant, 1 - gap);
        }
      }
    }
    return new Candidates(inTable ? rows : null, from, to, range.isReversed());
  }

  /**
   * Returns the first of some ascending entries that compares with a constant as at least a sign.
   */
  private static int first(StoredColumn column, int from, int to, Literal constant, int sign) {
    Vector sought = Vector.of(constant.type(), List.of(constant));
    Vector entry = new Vector(column.type());
    int low = from;
    int high = to;
    while (low < high) {
      int middle = (low + high) >>> 1;
      column.read(middle, 1, entry);
      if (entry.compareNullsLast(0, sought, 0) < sign) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
