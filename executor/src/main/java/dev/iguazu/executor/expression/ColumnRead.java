package dev.iguazu.executor.expression;

import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Fetches a column for a batch. It follows the batch's rows up through the parents, to the nearest
 * that has fetched the column already or else to its source, and copies values only from there.
 */
final class ColumnRead extends Expression {
  private final Column column;
  private final @Nullable ColumnRead inParent;
  private int[] followed = new int[0];

  ColumnRead(Batch batch, Column column, @Nullable ColumnRead inParent) {
    super(batch, column.type());
    this.column = column;
    this.inParent = inParent;
  }

  @Override
  Vector compute(int count) {
    int[] rows = null;
    ColumnRead read = this;
    while (!read.isCurrent() && read.inParent != null) {
      rows = follow(rows, read.batch.parentRows(), count);
      read = read.inParent;
    }
    if (!read.isCurrent()) {
      read.batch.fetch(column, follow(rows, read.batch.sourceRows(), count), count, result);
    } else if (rows != null) {
      read.gather(0, rows, count, result);
    } else {
      return read.evaluate();
    }
    return result;
  }

  /** Composes two mappings of rows, of which null is the identity. */
  private int @Nullable [] follow(int @Nullable [] rows, int @Nullable [] mapping, int count) {
    if (rows == null || mapping == null) {
      return rows == null ? mapping : rows;
    }
    followed = Capacity.atLeast(followed, count);
    int[] composed = followed;
    for (int i = 0; i < count; i++) {
      composed[i] = mapping[rows[i]];
    }
    return composed;
  }
}
