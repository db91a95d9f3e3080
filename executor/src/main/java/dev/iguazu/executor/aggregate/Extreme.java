package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;

/** Keeps the least or the greatest value, which is NULL until a group has one. */
final class Extreme implements Accumulator {
  private final int direction;
  private final Vector best;

  /** Takes 1 for the greatest and -1 for the least. */
  Extreme(DataType type, int direction) {
    this.direction = direction;
    this.best = new Vector(type);
  }

  Vector values() {
    return best;
  }

  @Override
  public void reserve(int groupCount) {
    best.reserve(groupCount);
  }

  @Override
  public void grow(int groupCount) {
    int before = best.size();
    best.resize(groupCount);
    Arrays.fill(best.writableNulls(), before, groupCount, true);
  }

  @Override
  public long bytes(int groupCount) {
    return best.bytes();
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    Vector values = arguments[0];
    long[] longs = values.values();
    if (values.isPlain() && !best.isWide()) {
      addLongs(longs, groups, values.size());
      return;
    }
    for (int i = 0; i < values.size(); i++) {
      // A join repeats its values in runs, and a text is slow to compare.
      boolean isRepeat =
          i > 0
              && values.isText()
              && longs[i] == longs[i - 1]
              && groups[i] == groups[i - 1]
              && !values.isNull(i - 1);
      if (!isRepeat) {
        offer(groups[i], values, i);
      }
    }
  }

  private void offer(int group, Vector values, int row) {
    if (!values.isNull(row)
        && (best.isNull(group) || direction * values.compare(row, best, group) > 0)) {
      best.copy(group, values, row);
    }
  }

  private void addLongs(long[] values, int[] groups, int count) {
    long[] kept = best.values();
    boolean[] empty = best.writableNulls();
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      if (empty[group] || (direction > 0 ? values[i] > kept[group] : values[i] < kept[group])) {
        kept[group] = values[i];
        empty[group] = false;
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    for (int i = 0; i < count; i++) {
      offer(groups[i], ((Extreme) other).best, otherGroups[i]);
    }
  }
}
