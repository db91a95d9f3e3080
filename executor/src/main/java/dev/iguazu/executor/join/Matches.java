package dev.iguazu.executor.join;

import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.expression.RowFilter;
import dev.iguazu.executor.pipeline.Stage;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * One thread's matches for a left batch. It pairs left rows with their candidates, a batch of pairs
 * at a time, and keeps the pairs that pass. As a stage it is an inner join.
 */
final class Matches implements Stage {
  /** Up to here, a loop is faster than a call that copies. */
  private static final int SHORT_RUN = 8;

  private final Batch left;
  private final Expressions keys;
  private final JoinIndex index;
  private final Batch pairs;
  private final RowFilter filter;
  private final Runs runs;
  private int nextRun;
  private final int[] leftRows;
  private final int[] rightRows;

  Matches(Batch left, Lookup lookup) {
    this.left = left;
    this.keys = new Expressions(lookup.keys().stream().map(Comparison::left).toList(), left);
    this.index = lookup.index();
    this.pairs = left.joinedTo(lookup.right());
    this.filter = new RowFilter(lookup.conditions(), pairs);
    this.runs = new Runs(lookup.batchRows());
    this.leftRows = new int[lookup.batchRows()];
    this.rightRows = new int[lookup.batchRows()];
  }

  @Override
  public Batch output() {
    return filter.output();
  }

  /** Returns the left row of one of the output's. */
  int leftRow(int match) {
    return leftRows[filter.inputRow(match)];
  }

  int rightRow(int match) {
    return rightRows[filter.inputRow(match)];
  }

  @Override
  public void first() {
    index.find(keys.evaluate(), left.size(), runs);
    nextRun = 0;
    int count = takePairs();
    boolean hasEachLeftRowOnce = count == left.size() && nextRun == count;
    pairs.pair(hasEachLeftRowOnce ? null : leftRows, rightRows, count);
    filter.apply();
  }

  @Override
  public boolean next() {
    if (nextRun == runs.size) {
      return false;
    }
    pairs.pair(leftRows, rightRows, takePairs());
    filter.apply();
    return true;
  }

  /**
   * Looks for matches only while their left rows are open. In each round every such row tries its
   * next candidates, one at first and then twice as many, so an early match costs little.
   *
   * @param onMatches called whenever the output has new rows
   */
  void search(IntPredicate isOpen, Runnable onMatches) {
    index.find(keys.evaluate(), left.size(), runs);
    runs.keep(isOpen);
    for (int quota = 1; runs.size > 0; quota = Math.min(2 * quota, leftRows.length)) {
      int share = Math.min(quota, leftRows.length / runs.size);
      int count = 0;
      for (int run = 0; run < runs.size; run++) {
        count += take(run, share, count);
      }
      pairs.pair(leftRows, rightRows, count);
      filter.apply();
      if (output().size() > 0) {
        onMatches.run();
      }
      runs.keep(isOpen);
    }
  }

  private int takePairs() {
    if (index.longestRun() == 1) {
      int[] candidates = index.rows();
      for (int run = 0; run < runs.size; run++) {
        rightRows[run] = candidates[runs.starts[run]];
      }
      System.arraycopy(runs.leftRows, 0, leftRows, 0, runs.size);
      nextRun = runs.size;
      return runs.size;
    }
    int run = nextRun;
    int count = 0;
    while (run < runs.size && count < leftRows.length) {
      count += take(run, leftRows.length - count, count);
      run += runs.starts[run] == runs.ends[run] ? 1 : 0;
    }
    nextRun = run;
    return count;
  }

  /** Moves at most so many candidates from a run to the pairs, and returns their number. */
  private int take(int run, int most, int at) {
    int[] candidates = index.rows();
    int start = runs.starts[run];
    int length = Math.min(runs.ends[run] - start, most);
    if (length <= SHORT_RUN) {
      for (int i = 0; i < length; i++) {
        leftRows[at + i] = runs.leftRows[run];
        rightRows[at + i] = candidates[start + i];
      }
    } else {
      Arrays.fill(leftRows, at, at + length, runs.leftRows[run]);
      System.arraycopy(candidates, start, rightRows, at, length);
    }
    runs.starts[run] = start + length;
    return length;
  }
}
