package dev.iguazu.executor.expression;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Vector;

/** A scalar that is bound to a batch, and is computed at most once for the batch's current rows. */
public abstract class Expression implements ColumnSource {
  final Batch batch;

  /** Where a kernel puts its values, unless it can hand on a vector that exists. */
  final Vector result;

  private Vector current;
  private long version = -1;

  Expression(Batch batch, DataType type) {
    this.batch = batch;
    this.result = new Vector(type);
    this.current = result;
  }

  /** Returns a value for each row, to be read only, and only until the batch moves on. */
  public final Vector evaluate() {
    if (!isCurrent()) {
      current = compute(batch.size());
      version = batch.version();
    }
    return current;
  }

  final boolean isCurrent() {
    return version == batch.version();
  }

  abstract Vector compute(int count);

  /** Readies the result of a function that is NULL where its operand is, and returns its longs. */
  final long[] resetStrict(Vector operand) {
    long[] values = result.reset(operand.size());
    result.addNullsOf(operand);
    return values;
  }

  final long[] resetStrict(Vector left, Vector right) {
    long[] values = resetStrict(left);
    result.addNullsOf(right);
    return values;
  }

  @Override
  public final void read(int start, int count, Vector target) {
    evaluate().read(start, count, target);
  }

  @Override
  public final void gather(int start, int[] offsets, int count, Vector target) {
    evaluate().gather(start, offsets, count, target);
  }
}
