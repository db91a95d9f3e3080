package dev.iguazu.algebra.scalar;

import dev.iguazu.algebra.Lists;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of its partition that a window function sees from the current one. */
public record Frame(Unit unit, Bound start, Bound end, Exclusion exclusion) {
  public static final Frame DEFAULT =
      new Frame(
          Unit.RANGE,
          new Bound(Side.UNBOUNDED_PRECEDING, null),
          new Bound(Side.CURRENT_ROW, null),
          Exclusion.NO_OTHERS);

  /** What an offset counts. */
  public enum Unit {
    ROWS,
    RANGE,
    GROUPS
  }

  /** Where a bound lies. */
  public enum Side {
    UNBOUNDED_PRECEDING,
    PRECEDING,
    CURRENT_ROW,
    FOLLOWING,
    UNBOUNDED_FOLLOWING
  }

  /** The rows near the current one that are left out. */
  public enum Exclusion {
    NO_OTHERS,
    CURRENT_ROW,
    GROUP,
    TIES
  }

  /**
   * One end of a frame.
   *
   * @param value only for PRECEDING and FOLLOWING. In ROWS and GROUPS it is the offset, a bigint.
   *     In RANGE it is the limit itself: the only sort key moved by the offset, in a type that
   *     compares directly with the key
   */
  public record Bound(Side side, @Nullable Scalar value) {
    private Bound map(UnaryOperator<Scalar> mapping) {
      return value == null ? this : Lists.ifChanged(this, value, mapping, v -> new Bound(side, v));
    }
  }

  Frame mapScalars(UnaryOperator<Scalar> mapping) {
    Bound first = start.map(mapping);
    Bound last = end.map(mapping);
    return Lists.same(first, start) && Lists.same(last, end)
        ? this
        : new Frame(unit, first, last, exclusion);
  }
}
