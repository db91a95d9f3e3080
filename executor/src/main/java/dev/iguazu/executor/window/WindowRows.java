package dev.iguazu.executor.window;

import dev.iguazu.algebra.property.Ordering;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.List;

/** Whole partitions, which one thread works on, as a batch whose rows count from 0. */
record WindowRows(Batch batch, Ordering ordering, Stretches partitions, Stretches peers) {
  static WindowRows of(Batch batch, List<Column> partition, Ordering ordering) {
    Vector[] partitionKeys = new Expressions(partition, batch).evaluate();
    Vector[] sortKeys = new Expressions(ordering.columns(), batch).evaluate();
    long[] changes = new long[batch.size()];
    Keys.findChanges(partitionKeys, changes.length, changes);
    Stretches partitions = new Stretches(changes.length, row -> changes[row] != 0);
    Keys.findChanges(sortKeys, changes.length, changes);
    Stretches peers =
        new Stretches(changes.length, row -> partitions.startAt(row) == row || changes[row] != 0);
    return new WindowRows(batch, ordering, partitions, peers);
  }

  static boolean changesAt(Vector[] keys, int row) {
    return Keys.compare(keys, row - 1, keys, row) != 0;
  }

  int size() {
    return batch.size();
  }

  Vector evaluate(Scalar scalar) {
    return batch.compile(scalar).evaluate();
  }
}
