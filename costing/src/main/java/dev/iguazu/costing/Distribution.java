package dev.iguazu.costing;

import dev.iguazu.algebra.statistics.ColumnEstimate;
import dev.iguazu.algebra.statistics.ColumnValues;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Estimates comparisons of one column with constants from its common values and its histogram. */
final class Distribution {
  private final ColumnValues values;
  private final double otherShare;
  private final double otherValues;

  Distribution(ColumnValues values, ColumnEstimate column) {
    double commonShare = 0;
    for (ColumnValues.Common common : values.common()) {
      commonShare += common.share();
    }
    this.values = values;
    this.otherShare = Math.max(0, 1 - column.nullFraction() - commonShare);
    this.otherValues = Math.max(1, column.distinct() - values.common().size());
  }

  /** Returns the share of all rows whose value lies in one of some ranges, which do not overlap. */
  double shareIn(List<ValueRange> ranges) {
    double share = 0;
    for (ValueRange range : ranges) {
      double ofCommon = 0;
      for (ColumnValues.Common common : values.common()) {
        ofCommon += range.contains(common.value()) ? common.share() : 0;
      }
      boolean isCommonPoint = range.isPoint() && ofCommon > 0;
      share +=
          ofCommon
              + (isCommonPoint
                  ? 0
                  : otherShare
                      * Math.max(1 / otherValues, range.isPoint() ? 0 : shareOfHistogram(range)));
    }
    return Math.min(1, share);
  }

  private double shareOfHistogram(ValueRange range) {
    return values.histogram().size() < 2
        ? 0.5
        : position(range::isPast, range.high()) - position(range::isReached, range.low());
  }

  /**
   * Returns the share of the histogram before the place where a test turns true, which is near a
   * limit.
   */
  private double position(Predicate<Object> test, ValueRange.@Nullable Bound limit) {
    List<Object> bounds = values.histogram();
    int low = 0;
    int high = bounds.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (test.test(bounds.get(middle))) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    if (low == 0 || low == bounds.size() || limit == null) {
      return low == 0 ? 0 : 1;
    }
    double start = NumberLine.place(bounds.get(low - 1), values.type());
    double within =
        (limit.place() - start) / (NumberLine.place(bounds.get(low), values.type()) - start);
    return (low - 1 + (Double.isFinite(within) ? Math.clamp(within, 0, 1) : 0.5))
        / (bounds.size() - 1);
  }
}
