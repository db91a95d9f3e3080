package dev.iguazu.executor.storage;

import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/** The least and the greatest value in each block of a column. Both are NULL where all rows are. */
final class BlockBounds {
  private final Vector least;
  private final Vector greatest;
  private Extent extent = Extent.NONE;

  BlockBounds(DataType type) {
    least = new Vector(type);
    greatest = new Vector(type);
  }

  void add(Vector block) {
    Extent ofBlock = block.comparesAsLongs() ? Extent.of(block) : Extent.NONE;
    extent = extent.union(ofBlock);
    if (ofBlock.isEmpty()) {
      append(least, block, extreme(block, -1));
      append(greatest, block, extreme(block, 1));
    } else {
      append(least, ofBlock.min());
      append(greatest, ofBlock.max());
    }
  }

  /** Returns the bounds of the whole of a column that compares as longs. */
  Extent extent() {
    return extent;
  }

  Extent extentOf(int block) {
    return least.isNull(block)
        ? Extent.NONE
        : new Extent(least.values()[block], greatest.values()[block]);
  }

  private static void append(Vector bounds, long value) {
    bounds.resize(bounds.size() + 1);
    bounds.values()[bounds.size() - 1] = value;
  }

  private static void append(Vector bounds, Vector block, int row) {
    int last = bounds.size();
    bounds.resize(last + 1);
    bounds.copy(last, block, row);
  }

  /** Returns the row of the greatest value, or with a direction of -1 that of the least. */
  private static int extreme(Vector values, int direction) {
    int best = 0;
    for (int row = 1; row < values.size(); row++) {
      if (!values.isNull(row)
          && (values.isNull(best) || direction * values.compare(row, values, best) > 0)) {
        best = row;
      }
    }
    return best;
  }

  @Nullable Object min() {
    return least.size() == 0 ? null : least.get(extreme(least, -1));
  }

  @Nullable Object max() {
    return greatest.size() == 0 ? null : greatest.get(extreme(greatest, 1));
  }

  /** Whether {@code value operator constant} may hold for a value in the block. */
  boolean mayHold(int block, Comparison.Operator operator, Vector constant) {
    if (constant.isNull(0)) {
      return operator == Comparison.Operator.NOT_DISTINCT;
    }
    if (least.isNull(block)) {
      return false;
    }
    int low = least.compare(block, constant, 0);
    int high = greatest.compare(block, constant, 0);
    return operator.holds(low)
        || operator.holds(high)
        || (low < 0 && high > 0 && operator.holds(0));
  }
}
