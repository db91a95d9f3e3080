package dev.iguazu.executor.join;

import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.pipeline.Stage;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives a left batch's matches, and then on request its other rows, padded with NULLs. */
final class OuterJoinStage implements Stage {
  /** Stands for the row of NULLs if left rows without a match are dropped. */
  static final int NO_PADDING = -1;

  private final Batch left;
  private final Matches matches;
  private final int paddingRow;
  private final @Nullable MatchedRows matchedRight;
  private final Batch output;
  private final boolean[] matchedLeft;
  private final int[] leftRows;
  private final int[] rightRows;
  private boolean owesUnmatched;

  OuterJoinStage(Batch left, Lookup lookup, int paddingRow, @Nullable MatchedRows matchedRight) {
    this.left = left;
    this.matches = new Matches(left, lookup);
    this.paddingRow = paddingRow;
    this.matchedRight = matchedRight;
    this.output = left.extendedBy(lookup.right().byColumn());
    this.matchedLeft = new boolean[lookup.batchRows()];
    this.leftRows = new int[lookup.batchRows()];
    this.rightRows = new int[lookup.batchRows()];
  }

  @Override
  public Batch output() {
    return output;
  }

  @Override
  public void first() {
    Arrays.fill(matchedLeft, 0, left.size(), false);
    owesUnmatched = paddingRow != NO_PADDING;
    matches.first();
    giveMatches();
  }

  @Override
  public boolean next() {
    if (matches.next()) {
      giveMatches();
      return true;
    }
    if (owesUnmatched) {
      owesUnmatched = false;
      giveUnmatched();
      return true;
    }
    return false;
  }

  private void giveMatches() {
    int count = matches.output().size();
    for (int i = 0; i < count; i++) {
      leftRows[i] = matches.leftRow(i);
      rightRows[i] = matches.rightRow(i);
      matchedLeft[leftRows[i]] = true;
    }
    if (matchedRight != null) {
      matchedRight.add(matches);
    }
    output.pair(leftRows, rightRows, count);
  }

  private void giveUnmatched() {
    int count = 0;
    for (int row = 0; row < left.size(); row++) {
      leftRows[count] = row;
      count += matchedLeft[row] ? 0 : 1;
    }
    Arrays.fill(rightRows, 0, count, paddingRow);
    output.pair(leftRows, rightRows, count);
  }
}
