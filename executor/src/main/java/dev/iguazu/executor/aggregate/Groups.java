package dev.iguazu.executor.aggregate;

import dev.iguazu.executor.pipeline.Rows;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Keys;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;

/** Groups that are numbered from 0, with their keys and their running measures. */
final class Groups {
  private final Measures measures;
  private final Vector[] keys;
  private final Vector[] newKeys;
  private final Accumulator[] accumulators;
  private int size;

  Groups(Measures measures) {
    this.measures = measures;
    this.keys = new Vector[measures.keys().size()];
    Arrays.setAll(keys, i -> new Vector(measures.keys().get(i).type()));
    this.newKeys = Keys.emptyLike(keys);
    this.accumulators = measures.newAccumulators();
  }

  static Groups withoutKeys(Measures measures, int count) {
    Groups groups = new Groups(measures);
    groups.open(new Vector[0], new int[0], count);
    return groups;
  }

  Groups emptyLike() {
    return new Groups(measures);
  }

  int size() {
    return size;
  }

  Vector[] keys() {
    return keys;
  }

  long bytes() {
    long sum = Keys.bytes(keys);
    for (Accumulator accumulator : accumulators) {
      sum += accumulator.bytes(size);
    }
    return sum;
  }

  void reserve(int count) {
    for (Vector key : keys) {
      key.reserve(count);
    }
    for (Accumulator accumulator : accumulators) {
      accumulator.reserve(count);
    }
  }

  boolean hasKeys(int group, Vector[] values, int row) {
    return Keys.compare(keys, group, values, row) == 0;
  }

  /** Adds an empty group for each of the given rows of some keys. */
  void open(Vector[] values, int[] rows, int count) {
    if (count == 0) {
      return;
    }
    size = Capacity.checked((long) size + count);
    for (int i = 0; i < keys.length; i++) {
      values[i].gather(0, rows, count, newKeys[i]);
      keys[i].append(newKeys[i]);
    }
    for (Accumulator accumulator : accumulators) {
      accumulator.grow(size);
    }
  }

  /** Adds row {@code i} of the {@linkplain Measures#arguments arguments} to {@code groups[i]}. */
  void add(Vector[] arguments, int[] groups) {
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i].add(measures.argumentsOf(i, arguments), groups);
    }
  }

  /** Adds the other's group {@code otherGroups[i]} to group {@code groups[i]}. */
  void merge(Groups other, int[] otherGroups, int[] groups, int count) {
    for (int i = 0; i < accumulators.length; i++) {
      accumulators[i].merge(other.accumulators[i], otherGroups, groups, count);
    }
  }

  /** Returns the keys and results of the first groups. */
  Rows results(int count) {
    return measures.results(keys, accumulators, count);
  }
}
