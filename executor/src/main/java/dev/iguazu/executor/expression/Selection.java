package dev.iguazu.executor.expression;

import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;

/** A subset of a batch's rows that narrows step by step, and a view of the rows that are left. */
final class Selection {
  private final Batch input;
  private final Batch view;
  private int[] rows = new int[0];

  Selection(Batch input) {
    this.input = input;
    this.view = input.view();
  }

  Batch view() {
    return view;
  }

  int size() {
    return view.size();
  }

  void selectAll() {
    view.select(null, input.size());
  }

  private boolean isAll() {
    return view.size() == input.size();
  }

  /** Returns the position in the input of a row of the view. */
  int row(int index) {
    return isAll() ? index : rows[index];
  }

  /** Becomes the rows of a selection of the same input where a condition on its view is true. */
  void keepTrue(Selection from, Vector condition) {
    keep(from, condition, 1, false);
  }

  /** Drops the rows where a condition on the view has the given value, and keeps NULLs. */
  void drop(Vector condition, boolean value) {
    keep(this, condition, value ? 0 : 1, true);
  }

  /** The loops have no branch on a truth value, which the processor could not predict. */
  private void keep(Selection from, Vector condition, int wanted, boolean keepsNulls) {
    int count = from.size();
    rows = Capacity.atLeast(rows, count);
    int[] kept = rows;
    long[] truths = condition.values();
    int flip = wanted ^ 1;
    int size = 0;
    if (condition.mayHaveNulls()) {
      int ifNull = keepsNulls ? 1 : 0;
      for (int i = 0; i < count; i++) {
        kept[size] = from.row(i);
        size += condition.isNull(i) ? ifNull : (int) truths[i] ^ flip;
      }
    } else if (from.isAll()) {
      for (int i = 0; i < count; i++) {
        kept[size] = i;
        size += (int) truths[i] ^ flip;
      }
    } else {
      int[] candidates = from.rows;
      for (int i = 0; i < count; i++) {
        kept[size] = candidates[i];
        size += (int) truths[i] ^ flip;
      }
    }
    // A view that has lost no row keeps the columns that it has fetched.
    if (from != this || size < count) {
      view.select(size == input.size() ? null : kept, size);
    }
  }
}
