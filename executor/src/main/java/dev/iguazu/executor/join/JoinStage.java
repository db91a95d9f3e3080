package dev.iguazu.executor.join;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.expression.RowFilter;
import dev.iguazu.executor.pipeline.Stage;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Pairs each left row with its candidates, a batch at a time, and keeps the pairs that pass. */
final class JoinStage implements Stage {
  private final Batch left;
  private final Expressions keys;
  private final JoinIndex index;
  private final Batch pairs;
  private final RowFilter filter;

  private final Runs runs;
  private int nextRun;
  private final int[] leftRows;
  private final int[] rightRows;

  JoinStage(
      Batch left,
      List<Scalar> leftKeys,
      Map<Scalar, Vector> right,
      JoinIndex index,
      List<Scalar> conditions,
      int batchRows) {
    this.left = left;
    this.keys = new Expressions(leftKeys, left);
    this.index = index;
    this.pairs = left.extendedBy(right);
    this.filter = new RowFilter(conditions, pairs);
    this.runs = new Runs(batchRows);
    this.leftRows = new int[batchRows];
    this.rightRows = new int[batchRows];
  }

  @Override
  public Batch output() {
    return filter.output();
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

  private int takePairs() {
    int[] candidates = index.rows();
    int run = nextRun;
    int count = 0;
    while (run < runs.size && count < leftRows.length) {
      int start = runs.starts[run];
      int length = Math.min(runs.ends[run] - start, leftRows.length - count);
      if (length == 1) {
        leftRows[count] = runs.leftRows[run];
        rightRows[count] = candidates[start];
      } else {
        Arrays.fill(leftRows, count, count + length, runs.leftRows[run]);
        System.arraycopy(candidates, start, rightRows, count, length);
      }
      count += length;
      if (start + length == runs.ends[run]) {
        run++;
      } else {
        runs.starts[run] = start + length;
      }
    }
    nextRun = run;
    return count;
  }
}
