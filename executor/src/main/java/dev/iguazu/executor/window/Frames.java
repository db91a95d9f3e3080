package dev.iguazu.executor.window;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.property.SortKey;
import dev.iguazu.algebra.scalar.Frame;
import dev.iguazu.executor.aggregate.FrameAggregation.Ranges;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Finds each row's frame. */
final class Frames {
  private final WindowRows rows;
  private final Stretches partitions;
  private final Stretches peers;
  private final Frame frame;

  private Frames(WindowRows rows, Frame frame) {
    this.rows = rows;
    this.partitions = rows.partitions();
    this.peers = rows.peers();
    this.frame = frame;
  }

  /** Returns the parts of the frames in order: one, or those that an exclusion leaves. */
  static List<Ranges> of(WindowRows rows, Frame frame) {
    return new Frames(rows, frame).parts();
  }

  private List<Ranges> parts() {
    Ranges whole = new Ranges(each(edge(frame.start(), false)), each(edge(frame.end(), true)));
    IntUnaryOperator first = partitions::startAt;
    IntUnaryOperator last = partitions::endAt;
    return switch (frame.exclusion()) {
      case NO_OTHERS -> List.of(whole);
      case CURRENT_ROW ->
          List.of(clip(whole, first, row -> row), clip(whole, row -> row + 1, last));
      case GROUP -> List.of(clip(whole, first, peers::startAt), clip(whole, peers::endAt, last));
      case TIES ->
          List.of(
              clip(whole, first, peers::startAt),
              clip(whole, row -> row, row -> row + 1),
              clip(whole, peers::endAt, last));
    };
  }

  private Ranges clip(Ranges whole, IntUnaryOperator from, IntUnaryOperator to) {
    return new Ranges(
        each(row -> Math.max(whole.starts()[row], from.applyAsInt(row))),
        each(row -> Math.min(whole.ends()[row], to.applyAsInt(row))));
  }

  private int[] each(IntUnaryOperator position) {
    int[] positions = new int[rows.size()];
    Arrays.setAll(positions, position);
    return positions;
  }

  /** Gives the first row of a frame, or for its end the row after its last. */
  private IntUnaryOperator edge(Frame.Bound bound, boolean isEnd) {
    return switch (bound.side()) {
      case UNBOUNDED_PRECEDING -> partitions::startAt;
      case UNBOUNDED_FOLLOWING -> partitions::endAt;
      case CURRENT_ROW ->
          row -> frame.unit() == Frame.Unit.RANGE ? ofPeers(row, isEnd) : moved(row, 0, isEnd);
      case PRECEDING, FOLLOWING -> {
        Vector values = rows.evaluate(requireNonNull(bound.value()));
        int direction = bound.side() == Frame.Side.PRECEDING ? -1 : 1;
        yield frame.unit() == Frame.Unit.RANGE
            ? atLimit(values, direction, isEnd)
            : row -> moved(row, direction * offset(values, row, isEnd), isEnd);
      }
    };
  }

  private int ofPeers(int row, boolean isEnd) {
    return isEnd ? peers.endAt(row) : peers.startAt(row);
  }

  private long offset(Vector offsets, int row, boolean isEnd) {
    if (offsets.isNull(row) || offsets.values()[row] < 0) {
      throw badOffset(isEnd, offsets.isNull(row) ? "null" : "negative");
    }
    return Math.min(offsets.values()[row], rows.size());
  }

  private static EvaluationException badOffset(boolean isEnd, String fault) {
    return new EvaluationException(
        "frame " + (isEnd ? "ending" : "starting") + " offset must not be " + fault);
  }

  /** Moves by rows or by groups of peers, but not out of the partition. */
  private int moved(int row, long distance, boolean isEnd) {
    long steps = distance + (isEnd ? 1 : 0);
    int start = partitions.startAt(row);
    int end = partitions.endAt(row);
    return frame.unit() == Frame.Unit.ROWS
        ? Math.clamp(row + steps, start, end)
        : peers.startOfNumber(
            Math.clamp(
                peers.numberAt(row) + steps, peers.numberAt(start), peers.numberAt(end - 1) + 1));
  }

  /** A row whose key is NULL is at no distance from other NULLs, and beyond any from the rest. */
  private IntUnaryOperator atLimit(Vector limits, int direction, boolean isEnd) {
    SortKey order = rows.ordering().keys().getFirst();
    Vector keys = rows.evaluate(order.column());
    int ascent = order.descending() ? -1 : 1;
    int ofNull = order.nullsFirst() ? -1 : 1;
    return row -> {
      if (keys.isNull(row)) {
        return ofPeers(row, isEnd);
      }
      if (limits.isNull(row)) {
        throw badOffset(isEnd, "null");
      }
      if (direction * ascent * Integer.signum(limits.compare(row, keys, row)) < 0) {
        throw new EvaluationException("invalid preceding or following size in window function");
      }
      int low = partitions.startAt(row);
      int high = partitions.endAt(row);
      while (low < high) {
        int middle = (low + high) >>> 1;
        int sign =
            keys.isNull(middle)
                ? ofNull
                : ascent * Integer.signum(keys.compare(middle, limits, row));
        if (sign < (isEnd ? 1 : 0)) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    };
  }
}
