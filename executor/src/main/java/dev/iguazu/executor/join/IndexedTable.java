package dev.iguazu.executor.join;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.executor.vector.Vector;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A stored table as the right side of an index join.
 *
 * @param keys the names of the leading columns of an index
 * @param conditions what a row that the index finds must still pass
 */
public record IndexedTable(
    StoredTable table,
    List<String> keys,
    Map<Column, StoredColumn> columns,
    List<Scalar> conditions) {
  private record Key(List<String> columns) {}

  /** Returns the index, which is built at its first use and kept with the table. */
  HashIndex index(Workers workers) {
    return table.index(
        new Key(keys),
        HashIndex.class,
        () ->
            new HashIndex(
                table.unpack(keys),
                IntStream.range(0, keys.size()).toArray(),
                table.rowCount(),
                workers.withoutLimit()));
  }

  /** Returns the rows whose only key is among some values, and perhaps a few more. */
  public BitSet rowsWith(List<Vector> parts, Workers workers) {
    HashIndex index = index(workers);
    long[] found = new long[table.rowCount() / Long.SIZE + 1];
    workers
        .map(
            parts.size(),
            parts.stream().mapToLong(Vector::size).sum(),
            part -> {
              Runs runs = new Runs(parts.get(part).size());
              index.find(new Vector[] {parts.get(part)}, parts.get(part).size(), runs);
              return runs;
            })
        .forEach(runs -> mark(runs, index.rows(), found));
    return BitSet.valueOf(found);
  }

  private static void mark(Runs runs, int[] rows, long[] found) {
    for (int run = 0; run < runs.size; run++) {
      int first = rows[runs.starts[run]];
      boolean isRepeat = (found[first >>> 6] >>> first & 1) != 0;
      for (int i = runs.starts[run]; !isRepeat && i < runs.ends[run]; i++) {
        found[rows[i] >>> 6] |= 1L << rows[i];
      }
    }
  }
}
