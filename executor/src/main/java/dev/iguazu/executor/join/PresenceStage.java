package dev.iguazu.executor.join;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Stage;

/** A semi or anti join in which every candidate is a match, so that no right row need be read. */
final class PresenceStage implements Stage {
  private final Batch left;
  private final Expressions keys;
  private final JoinIndex index;
  private final boolean keepsMatched;
  private final Runs runs;
  private final int[] unmatched;
  private final Batch output;

  PresenceStage(Batch left, Lookup lookup, boolean keepsMatched) {
    this.left = left;
    this.keys = new Expressions(Lists.map(lookup.keys(), Comparison::left), left);
    this.index = lookup.index();
    this.keepsMatched = keepsMatched;
    this.runs = new Runs(lookup.batchRows());
    this.unmatched = new int[lookup.batchRows()];
    this.output = left.view();
  }

  @Override
  public Batch output() {
    return output;
  }

  @Override
  public void first() {
    index.find(keys.evaluate(), left.size(), runs);
    if (keepsMatched) {
      output.select(runs.size == left.size() ? null : runs.leftRows, runs.size);
      return;
    }
    int count = 0;
    for (int row = 0, run = 0; row < left.size(); row++) {
      int matched = run < runs.size && runs.leftRows[run] == row ? 1 : 0;
      unmatched[count] = row;
      count += 1 - matched;
      run += matched;
    }
    output.select(count == left.size() ? null : unmatched, count);
  }
}
