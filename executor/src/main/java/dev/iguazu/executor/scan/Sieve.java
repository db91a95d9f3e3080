package dev.iguazu.executor.scan;

import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.vector.Extent;
import dev.iguazu.executor.vector.Vector;

/** A test that keeps the rows whose value in a stored column is in a set, and so is not NULL. */
record Sieve(StoredColumn column, ValueSet set) {
  /** Whether no row of a block can pass. */
  boolean rulesOut(int block) {
    Extent extent = column.extentOf(block);
    return extent != null && (extent.isEmpty() || !set.mayMeet(extent.min(), extent.max()));
  }

  /** Lists those of some consecutive rows that pass, and returns their number. */
  int siftRange(int start, int count, int[] rows, Vector scratch) {
    if (set instanceof BloomFilter) {
      column.read(start, count, scratch);
    } else {
      column.readLongs(start, count, scratch.reset(count));
    }
    int found = set.select(scratch, rows);
    for (int i = 0; i < found; i++) {
      rows[i] += start;
    }
    return column.dropNulls(rows, found);
  }

  /** Keeps those of the listed rows that pass, and returns their number. */
  int sift(int[] rows, int count, int[] positions, Vector scratch) {
    if (set instanceof BloomFilter) {
      column.gather(0, rows, count, scratch);
    } else {
      column.gatherLongs(rows, count, scratch.reset(count));
    }
    int found = set.select(scratch, positions);
    for (int i = 0; i < found; i++) {
      rows[i] = rows[positions[i]];
    }
    return column.dropNulls(rows, found);
  }

  /** Estimates the share of rows that pass, from a sample of them. */
  double shareOf(int[] sample) {
    int passing =
        sift(sample.clone(), sample.length, new int[sample.length], new Vector(column.type()));
    return (passing + 0.5) / (sample.length + 0.5);
  }
}
