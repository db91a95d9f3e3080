package dev.iguazu.executor.window;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.scalar.WindowCall;
import dev.iguazu.executor.aggregate.FrameAggregation.Ranges;
import dev.iguazu.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Computes a function of each row's place in its partition or of a place in its frame. */
final class PositionalFunctions {
  private static final int NO_ROW = -1;

  private final WindowRows rows;
  private final Stretches partitions;
  private final Stretches peers;
  private final WindowCall call;
  private final Vector result;

  PositionalFunctions(WindowRows rows, WindowCall call) {
    this.rows = rows;
    this.partitions = rows.partitions();
    this.peers = rows.peers();
    this.call = call;
    this.result = new Vector(call.column().type());
    result.resize(rows.size());
  }

  Vector compute(WindowCall.Positional function) {
    switch (function) {
      case ROW_NUMBER -> count(row -> row - partitions.startAt(row));
      case RANK -> count(this::rowsBeforePeers);
      case DENSE_RANK ->
          count(row -> peers.numberAt(row) - peers.numberAt(partitions.startAt(row)));
      case PERCENT_RANK -> share(this::rowsBeforePeers, row -> Math.max(1, partitionSize(row) - 1));
      case CUME_DIST ->
          share(row -> peers.endAt(row) - partitions.startAt(row), this::partitionSize);
      case NTILE -> tile();
      case LAG -> shift(-1);
      case LEAD -> shift(1);
      case FIRST_VALUE -> pick((parts, row) -> nth(parts, row, 1));
      case LAST_VALUE -> pick(PositionalFunctions::last);
      case NTH_VALUE -> {
        Vector places = argument(1);
        pick((parts, row) ->
            places.isNull(row) ? NO_ROW : nth(parts, row, positive(places, row, "nth_value")));
      }
    }
    return result;
  }

  private Vector argument(int index) {
    return rows.evaluate(call.arguments().get(index));
  }

  private int rowsBeforePeers(int row) {
    return peers.startAt(row) - partitions.startAt(row);
  }

  private int partitionSize(int row) {
    return partitions.endAt(row) - partitions.startAt(row);
  }

  private void count(IntUnaryOperator before) {
    for (int row = 0; row < rows.size(); row++) {
      result.values()[row] = before.applyAsInt(row) + 1L;
    }
  }

  private void share(IntUnaryOperator part, IntUnaryOperator whole) {
    for (int row = 0; row < rows.size(); row++) {
      result.values()[row] =
          Double.doubleToRawLongBits((double) part.applyAsInt(row) / whole.applyAsInt(row));
    }
  }

  /** The first row of a partition gives the number of tiles, and the first tiles are the larger. */
  private void tile() {
    Vector tileCounts = argument(0);
    for (int row = 0; row < rows.size(); row++) {
      int first = partitions.startAt(row);
      if (tileCounts.isNull(first)) {
        result.set(row, null);
        continue;
      }
      long tiles = positive(tileCounts, first, "ntile");
      long smallSize = partitionSize(row) / tiles;
      long largeTiles = partitionSize(row) % tiles;
      int place = row - first;
      result.values()[row] =
          1
              + (place < largeTiles * (smallSize + 1)
                  ? place / (smallSize + 1)
                  : (place - largeTiles) / smallSize);
    }
  }

  private static long positive(Vector numbers, int row, String function) {
    if (numbers.values()[row] <= 0) {
      throw new EvaluationException("argument of " + function + " must be greater than zero");
    }
    return numbers.values()[row];
  }

  private void shift(int direction) {
    Vector values = argument(0);
    Vector offsets = argument(1);
    Vector defaults = argument(2);
    Arrays.fill(result.writableNulls(), 0, rows.size(), true);
    for (int row = 0; row < rows.size(); row++) {
      if (offsets.isNull(row)) {
        continue;
      }
      long other =
          row + (long) direction * Math.clamp(offsets.values()[row], -rows.size(), rows.size());
      if (other >= partitions.startAt(row) && other < partitions.endAt(row)) {
        result.copy(row, values, (int) other);
      } else {
        result.copy(row, defaults, row);
      }
    }
  }

  /** Chooses a row of a row's frame, or {@link #NO_ROW}. */
  private interface Choice {
    int of(List<Ranges> parts, int row);
  }

  private void pick(Choice choice) {
    Vector values = argument(0);
    List<Ranges> parts = Frames.of(rows, call.frame());
    Arrays.fill(result.writableNulls(), 0, rows.size(), true);
    for (int row = 0; row < rows.size(); row++) {
      int chosen = choice.of(parts, row);
      if (chosen != NO_ROW) {
        result.copy(row, values, chosen);
      }
    }
  }

  private static int nth(List<Ranges> parts, int row, long place) {
    long skipped = place - 1;
    for (Ranges part : parts) {
      int length = Math.max(0, part.ends()[row] - part.starts()[row]);
      if (skipped < length) {
        return part.starts()[row] + (int) skipped;
      }
      skipped -= length;
    }
    return NO_ROW;
  }

  private static int last(List<Ranges> parts, int row) {
    for (Ranges part : parts.reversed()) {
      if (part.starts()[row] < part.ends()[row]) {
        return part.ends()[row] - 1;
      }
    }
    return NO_ROW;
  }
}
