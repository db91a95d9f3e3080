package dev.iguazu.executor.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.pipeline.Workers;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Vector;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How left rows find their matches among right rows.
 *
 * @param conditions what a left row and one of its candidates must still pass
 */
record Lookup(
    Map<? extends Scalar, ? extends ColumnSource> right,
    List<Comparison> keys,
    JoinIndex index,
    List<Scalar> conditions,
    int batchRows) {
  /** Without keys there is nothing to hash, and every row is a candidate. */
  static Lookup byHashing(
      Rows right, List<Comparison> keys, List<Scalar> conditions, Workers workers) {
    if (keys.isEmpty()) {
      return byMerging(right, keys, conditions, workers);
    }
    HashIndex index = new HashIndex(rightKeys(right, keys), strict(keys), right.size(), workers);
    return through(index, right.byColumn(), keys, conditions, workers);
  }

  static Lookup byIndex(
      IndexedTable right, List<Comparison> keys, List<Scalar> conditions, Workers workers) {
    return through(
        right.index(workers),
        right.columns(),
        keys,
        Lists.concatenate(right.conditions(), conditions),
        workers);
  }

  private static Lookup through(
      HashIndex index,
      Map<? extends Scalar, ? extends ColumnSource> right,
      List<Comparison> keys,
      List<Scalar> conditions,
      Workers workers) {
    List<Scalar> tests = index.isExact() ? conditions : Lists.concatenate(keys, conditions);
    return new Lookup(right, keys, index, tests, workers.granularity().batchRows());
  }

  /** Needs both sides to ascend on the keys, as any do if there are none. */
  static Lookup byMerging(
      Rows right, List<Comparison> keys, List<Scalar> conditions, Workers workers) {
    JoinIndex index = new SortedIndex(rightKeys(right, keys), strict(keys), right.size());
    return new Lookup(right.byColumn(), keys, index, conditions, workers.granularity().batchRows());
  }

  static Vector[] rightKeys(Rows right, List<Comparison> keys) {
    return right.vectors(keys.stream().map(Comparison::right).toList());
  }

  /** Returns the numbers of the keys in which a NULL matches nothing. */
  private static int[] strict(List<Comparison> keys) {
    return IntStream.range(0, keys.size()).filter(i -> keys.get(i).isEquality()).toArray();
  }

  boolean findsNothing() {
    return index.rows().length == 0;
  }
}
