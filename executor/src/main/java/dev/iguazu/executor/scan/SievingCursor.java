package dev.iguazu.executor.scan;

import dev.iguazu.algebra.Lists;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.pipeline.Cursor;
import dev.iguazu.executor.storage.StoredColumn;
import dev.iguazu.executor.vector.Capacity;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Passes candidates through sieves, until those that are left fill at least half a batch. */
final class SievingCursor implements Cursor {
  private final Candidates candidates;
  private final List<Sieve> sieves;
  private final IntPredicate isRuledOut;
  private final Vector[] scratch;
  private int[] rows = new int[0];
  private int[] passing = new int[0];
  private int[] positions = new int[0];
  private int lastOpenBlock = -1;

  /** Takes a test for blocks that the scan's other conditions rule out. */
  SievingCursor(Candidates candidates, List<Sieve> sieves, IntPredicate isRuledOut) {
    this.candidates = candidates;
    this.sieves = sieves;
    this.isRuledOut = isRuledOut;
    this.scratch = new Vector[sieves.size()];
    Arrays.setAll(scratch, i -> new Vector(sieves.get(i).column().type()));
  }

  @Override
  public int advance(Batch batch, int from, int to, int mostRows) {
    int room = Math.min(mostRows, to - from);
    rows = Capacity.atLeast(rows, room);
    passing = Capacity.atLeast(passing, room);
    positions = Capacity.atLeast(positions, room);
    int filled = 0;
    int position = from;
    while (position < to && 2 * filled < mostRows) {
      int count = Math.min(mostRows - filled, to - position);
      if (candidates.areConsecutive()) {
        int restOfBlock = StoredColumn.BLOCK_ROWS - position % StoredColumn.BLOCK_ROWS;
        if (skips(position / StoredColumn.BLOCK_ROWS)) {
          position += Math.min(restOfBlock, to - position);
          continue;
        }
        count = Math.min(count, restOfBlock);
      }
      int found = sieves.isEmpty() ? count : sift(position, count);
      if (found == count && filled == 0 && candidates.areConsecutive()) {
        batch.scan(position, count);
        return position + count;
      }
      if (sieves.isEmpty()) {
        candidates.copy(position, count, passing);
      }
      System.arraycopy(passing, 0, rows, filled, found);
      filled += found;
      position += count;
    }
    batch.pick(rows, filled);
    return position;
  }

  private boolean skips(int block) {
    if (block != lastOpenBlock
        && (isRuledOut.test(block) || Lists.any(sieves, sieve -> sieve.rulesOut(block)))) {
      return true;
    }
    lastOpenBlock = block;
    return false;
  }

  private int sift(int position, int count) {
    int found = count;
    int next = 0;
    if (candidates.areConsecutive()) {
      found = sieves.getFirst().siftRange(position, count, passing, scratch[next++]);
    } else {
      candidates.copy(position, count, passing);
    }
    for (; next < sieves.size() && found > 0; next++) {
      found = sieves.get(next).sift(passing, found, positions, scratch[next]);
    }
    return found;
  }
}
