package dev.iguazu.executor.aggregate;

import dev.iguazu.algebra.scalar.AggregateCall;
import dev.iguazu.executor.expression.Batch;
import dev.iguazu.executor.expression.Expressions;
import dev.iguazu.executor.pipeline.Allowance;
import dev.iguazu.executor.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Aggregates a frame of rows for each row of a batch.
 *
 * <p>The rows are cut wherever a frame starts or ends, and each stretch is aggregated as a group. A
 * frame then merges nodes of a segment tree over those groups. If frames start with their
 * partition, each group takes in the one before it instead, and a frame is a single group.
 */
public final class FrameAggregation {
  /** For each row, the rows from a start up to an end: none unless the start is less. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and read in inner loops.
  public record Ranges(int[] starts, int[] ends) {}

  private static final int FRAMES_AT_ONCE = 1024;

  private final Measures measures;
  private final Allowance allowance;
  private final List<Ranges> parts;

  /** The stretch that starts at each cut. */
  private final int[] stretchAt;

  /** The stretches, then their pairs, and so on as far as some frame has needed. */
  private final List<Groups> levels = new ArrayList<>();

  private FrameAggregation(
      AggregateCall call, Batch rows, List<Ranges> parts, Allowance allowance) {
    this.allowance = allowance;
    this.measures = new Measures(List.of(), List.of(call));
    this.parts = parts;
    int size = rows.size();
    stretchAt = new int[size + 1];
    for (Ranges part : parts) {
      for (int row = 0; row < size; row++) {
        stretchAt[part.starts[row]] = 1;
        stretchAt[part.ends[row]] = 1;
      }
    }
    stretchAt[0] = 0;
    for (int row = 0; row < size; row++) {
      stretchAt[row + 1] += stretchAt[row];
    }
    Groups stretches = Groups.withoutKeys(measures, stretchAt[size - 1] + 1);
    stretches.add(new Expressions(measures.arguments(), rows).evaluate(), stretchAt);
    levels.add(stretches);
  }

  /**
   * Returns the call's result for each row.
   *
   * @param parts what each frame consists of, in order
   * @param isRunning whether there is one part, which starts where the row's partition does
   */
  public static Vector run(
      AggregateCall call, Batch rows, List<Ranges> parts, boolean isRunning, Allowance allowance) {
    FrameAggregation aggregation = new FrameAggregation(call, rows, parts, allowance);
    int[] frameOfRow = new int[rows.size()];
    int[] firstRows = new int[rows.size()];
    int frames = 0;
    for (int row = 0; row < rows.size(); row++) {
      if (row == 0 || !aggregation.repeatsFrame(row)) {
        firstRows[frames++] = row;
      }
      frameOfRow[row] = frames - 1;
    }
    if (isRunning) {
      aggregation.accumulateStretches();
    }
    Vector ofFrames = new Vector(call.column().type());
    for (int from = 0; from < frames; from += FRAMES_AT_ONCE) {
      allowance.checkNotCancelled();
      int[] some = Arrays.copyOfRange(firstRows, from, Math.min(frames, from + FRAMES_AT_ONCE));
      ofFrames.append(aggregation.aggregate(some, isRunning));
    }
    Vector result = new Vector(call.column().type());
    ofFrames.gather(0, frameOfRow, frameOfRow.length, result);
    return result;
  }

  private boolean repeatsFrame(int row) {
    for (Ranges part : parts) {
      if (part.starts[row] != part.starts[row - 1] || part.ends[row] != part.ends[row - 1]) {
        return false;
      }
    }
    return true;
  }

  private void accumulateStretches() {
    Ranges frames = parts.getFirst();
    Groups stretches = levels.getFirst();
    Merges steps = new Merges(measures.holdsRows() ? 1 : FRAMES_AT_ONCE);
    int reached = 0;
    for (int row = 0; row < frames.starts.length; row++) {
      reached = Math.max(reached, stretchAt[frames.starts[row]]);
      for (; reached + 1 < stretchAt[frames.ends[row]]; reached++) {
        if (steps.isFull()) {
          allowance.checkNotCancelled();
          steps.apply(stretches, stretches);
        }
        steps.add(reached, reached + 1);
      }
    }
    steps.apply(stretches, stretches);
  }

  /** A merge puts rows before those a group has, so each frame is put together from its end. */
  private Vector aggregate(int[] rows, boolean isRunning) {
    Groups frames = Groups.withoutKeys(measures, rows.length);
    int[] lows = new int[rows.length];
    int[] highs = new int[rows.length];
    for (Ranges part : parts.reversed()) {
      Arrays.setAll(lows, i -> stretchAt[part.starts[rows[i]]]);
      Arrays.setAll(highs, i -> stretchAt[part.ends[rows[i]]]);
      if (isRunning) {
        Merges last = new Merges(rows.length);
        for (int i = 0; i < rows.length; i++) {
          if (lows[i] < highs[i]) {
            last.add(highs[i] - 1, i);
          }
        }
        last.apply(levels.getFirst(), frames);
      } else {
        mergeNodes(0, lows, highs, frames);
      }
    }
    return frames.results(rows.length).vector(0);
  }

  /** Takes the unpaired node at each end of each range, and leaves the rest to the next level. */
  private void mergeNodes(int level, int[] lows, int[] highs, Groups frames) {
    Merges atStart = new Merges(lows.length);
    Merges atEnd = new Merges(lows.length);
    boolean goesOn = false;
    for (int i = 0; i < lows.length; i++) {
      if (lows[i] < highs[i] && lows[i] % 2 == 1) {
        atStart.add(lows[i]++, i);
      }
      if (lows[i] < highs[i] && highs[i] % 2 == 1) {
        atEnd.add(--highs[i], i);
      }
      lows[i] /= 2;
      highs[i] /= 2;
      goesOn |= lows[i] < highs[i];
    }
    if (level == levels.size()) {
      levels.add(pairsOf(levels.getLast()));
    }
    atEnd.apply(levels.get(level), frames);
    if (goesOn) {
      mergeNodes(level + 1, lows, highs, frames);
    }
    atStart.apply(levels.get(level), frames);
  }

  private Groups pairsOf(Groups nodes) {
    Groups pairs = Groups.withoutKeys(measures, nodes.size() / 2);
    for (int side = 1; side >= 0; side--) {
      Merges merges = new Merges(pairs.size());
      for (int pair = 0; pair < pairs.size(); pair++) {
        merges.add(2 * pair + side, pair);
      }
      merges.apply(nodes, pairs);
    }
    return pairs;
  }

  /** Groups to be merged into others, all at once. */
  private static final class Merges {
    private final int[] sources;
    private final int[] targets;
    private int count;

    Merges(int capacity) {
      sources = new int[capacity];
      targets = new int[capacity];
    }

    void add(int source, int target) {
      sources[count] = source;
      targets[count++] = target;
    }

    boolean isFull() {
      return count == sources.length;
    }

    void apply(Groups from, Groups into) {
      into.merge(from, sources, targets, count);
      count = 0;
    }
  }
}
