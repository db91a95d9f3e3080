package dev.iguazu.executor.join;

import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.pipeline.Stage;
import dev.iguazu.executor.vector.ColumnSource;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives a left batch's matches, and then on request its other rows, padded with NULLs. */
final class OuterJoinStage implements Stage {
  private final Batch left;
  private final Matches matches;
  private final boolean padsLeftRows;
  private final @Nullable MatchedRows matchedRight;
  private final Batch output;
  private final boolean[] matchedLeft;
  private final int[] leftRows;
  private final int[] rightRows;
  private boolean isPadding;

  OuterJoinStage(
      Batch left, Lookup lookup, boolean padsLeftRows, @Nullable MatchedRows matchedRight) {
    this.left = left;
    this.matches = new Matches(left, lookup);
    this.padsLeftRows = padsLeftRows;
    this.matchedRight = matchedRight;
    Map<Scalar, ColumnSource> right = new HashMap<>();
    lookup.right().forEach((column, values) -> right.put(column, new Padded(values)));
    this.output = left.extendedBy(right);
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
    isPadding = false;
    matches.first();
    giveMatches();
  }

  @Override
  public boolean next() {
    if (matches.next()) {
      giveMatches();
      return true;
    }
    if (padsLeftRows && !isPadding) {
      isPadding = true;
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
    output.pair(leftRows, rightRows, count);
  }

  /** A right column, which is all NULL while the output has the rows without a match. */
  private final class Padded implements ColumnSource {
    private final ColumnSource values;

    Padded(ColumnSource values) {
      this.values = values;
    }

    @Override
    public void read(int start, int count, Vector target) {
      throw new IllegalStateException("the rows of a join are always listed");
    }

    @Override
    public void gather(int start, int[] offsets, int count, Vector target) {
      if (isPadding) {
        Arrays.fill(target.reset(count), 0, count, 0);
        Arrays.fill(target.writableNulls(), 0, count, true);
      } else {
        values.gather(start, offsets, count, target);
      }
    }
  }
}
