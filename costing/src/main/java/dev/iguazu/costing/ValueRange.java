package dev.iguazu.costing;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.function.Casts;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.scalar.Cast;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.scalar.Comparison;
import dev.iguazu.algebra.scalar.InList;
import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of a column between two bounds, either of which may be missing. */
record ValueRange(@Nullable Bound low, @Nullable Bound high, boolean isPoint) {
  /** Longer lists are left to the estimate from the number of values. */
  private static final int MOST_POINTS = 200;

  /** A constant that the column is compared with, perhaps after a cast that keeps its order. */
  record Bound(Scalar operand, Literal constant, boolean isIncluded) {
    int compare(Object value) {
      Object converted =
          operand instanceof Cast cast
              ? Casts.cast(value, cast.operand().type(), cast.type())
              : value;
      return Values.compare(converted, requireNonNull(constant.value()));
    }

    double place() {
      return NumberLine.place(constant.value(), constant.type());
    }
  }

  /** The ranges that a condition allows a column. */
  record Restriction(Column column, List<ValueRange> ranges) {
    /** Returns null unless the condition compares a column with constants. */
    static @Nullable Restriction of(Scalar condition) {
      return switch (condition) {
        case Comparison(var operator, Scalar operand, Literal constant)
            when constant.value() != null ->
            of(operand, rangesOf(operator, operand, constant));
        case Comparison comparison
            when comparison.left() instanceof Literal && !(comparison.right() instanceof Literal) ->
            of(comparison.mirrored());
        case InList(Scalar operand, List<Literal> constants) when constants.size() <= MOST_POINTS ->
            of(
                operand,
                constants.stream()
                    .filter(each -> each.value() != null)
                    .distinct()
                    .map(each -> point(operand, each))
                    .toList());
        default -> null;
      };
    }

    private static @Nullable Restriction of(Scalar operand, List<ValueRange> ranges) {
      Scalar compared =
          operand instanceof Cast cast && NumberLine.isShared(cast.operand().type(), cast.type())
              ? cast.operand()
              : operand;
      return compared instanceof Column column ? new Restriction(column, ranges) : null;
    }

    /**
     * Returns both as one, if this has only an upper bound and that only a lower, or the reverse.
     */
    @Nullable Restriction closedBy(Restriction other) {
      if (!column.equals(other.column) || ranges.size() != 1 || other.ranges.size() != 1) {
        return null;
      }
      ValueRange one = ranges.getFirst();
      ValueRange another = other.ranges.getFirst();
      if (one.high == null && another.low == null) {
        return new Restriction(column, List.of(new ValueRange(one.low, another.high, false)));
      }
      return one.low == null && another.high == null ? other.closedBy(this) : null;
    }
  }

  private static List<ValueRange> rangesOf(
      Comparison.Operator operator, Scalar operand, Literal constant) {
    Bound bound = new Bound(operand, constant, operator.holds(0));
    return switch (operator) {
      case EQUAL, NOT_DISTINCT -> List.of(point(operand, constant));
      case NOT_EQUAL ->
          List.of(new ValueRange(null, bound, false), new ValueRange(bound, null, false));
      case LESS, LESS_OR_EQUAL -> List.of(new ValueRange(null, bound, false));
      case GREATER, GREATER_OR_EQUAL -> List.of(new ValueRange(bound, null, false));
    };
  }

  private static ValueRange point(Scalar operand, Literal constant) {
    Bound bound = new Bound(operand, constant, true);
    return new ValueRange(bound, bound, true);
  }

  /** Whether a value is in the range or beyond it. */
  boolean isReached(Object value) {
    return low == null || low.compare(value) > (low.isIncluded ? -1 : 0);
  }

  boolean isPast(Object value) {
    return high != null && high.compare(value) > (high.isIncluded ? 0 : -1);
  }

  boolean contains(Object value) {
    return isPoint ? requireNonNull(low).compare(value) == 0 : isReached(value) && !isPast(value);
  }
}
