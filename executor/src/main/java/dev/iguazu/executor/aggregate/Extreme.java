package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;

/** Keeps the least or the greatest value, which is NULL until a group has one. */
final class Extreme implements Accumulator {
  private final boolean greatest;
  private final Vector best;
  private final Vector merged;

  Extreme(DataType type, boolean greatest) {
    this.greatest = greatest;
    this.best = new Vector(type);
    this.merged = new Vector(type);
  }

  Vector values() {
    return best;
  }

  @Override
  public void grow(int groupCount) {
    int before = best.size();
    best.resize(groupCount);
    Arrays.fill(best.writableNulls(), before, groupCount, true);
  }

  @Override
  public void add(Vector[] arguments, int[] groups) {
    add(arguments[0], groups);
  }

  private void add(Vector values, int[] groups) {
    if (values.isPlain() && !best.isWide()) {
      addLongs(values.values(), groups, values.size());
      return;
    }
    int direction = greatest ? 1 : -1;
    for (int i = 0; i < values.size(); i++) {
      int group = groups[i];
      if (!values.isNull(i)
          && (best.isNull(group) || direction * values.compare(i, best, group) > 0)) {
        best.copy(group, values, i);
      }
    }
  }

  private void addLongs(long[] values, int[] groups, int count) {
    long[] kept = best.values();
    boolean[] empty = best.writableNulls();
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      if (empty[group] || (greatest ? values[i] > kept[group] : values[i] < kept[group])) {
        kept[group] = values[i];
        empty[group] = false;
      }
    }
  }

  @Override
  public void merge(Accumulator other, int[] otherGroups, int[] groups, int count) {
    ((Extreme) other).best.gather(0, otherGroups, count, merged);
    add(merged, groups);
  }
}
