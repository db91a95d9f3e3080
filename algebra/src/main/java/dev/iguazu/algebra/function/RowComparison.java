package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.Interval;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares the results that two engines, or two plans, give for one query. */
public final class RowComparison {
  /** For doubles, and for quotients that each side rounds in its own way. */
  private static final double TOLERANCE = 1e-9;

  private static final int ROUNDED_SCALE = 16;

  private RowComparison() {}

  /** Describes the first difference between two results, if there is one. */
  public static Optional<String> difference(
      List<? extends List<?>> actual, List<? extends List<?>> expected, boolean ordered) {
    if (actual.size() != expected.size()) {
      return Optional.of("there are %d rows, not %d".formatted(actual.size(), expected.size()));
    }
    List<? extends List<?>> ours =
        ordered ? actual : actual.stream().sorted(RowComparison::compare).toList();
    List<? extends List<?>> theirs =
        ordered ? expected : expected.stream().sorted(RowComparison::compare).toList();
    for (int i = 0; i < ours.size(); i++) {
      if (compare(ours.get(i), theirs.get(i)) != 0) {
        return Optional.of("row %d is %s, not %s".formatted(i, ours.get(i), theirs.get(i)));
      }
    }
    return Optional.empty();
  }

  /** Orders rows, of which those tie that differ only by rounding. */
  public static int compare(List<?> a, List<?> b) {
    int order = Integer.compare(a.size(), b.size());
    for (int i = 0; order == 0 && i < a.size(); i++) {
      order = compareValues(a.get(i), b.get(i));
    }
    return order;
  }

  private static int compareValues(@Nullable Object a, @Nullable Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    if (!(a instanceof Number x && b instanceof Number y)) {
      // The two may type a value differently, as they do a date plus an interval.
      return a.getClass() == b.getClass() && a instanceof Comparable
          ? Values.compare(a, b)
          : text(a).compareTo(text(b));
    }
    if (!isRounded(x) && !isRounded(y)) {
      return new BigDecimal(x.toString()).compareTo(new BigDecimal(y.toString()));
    }
    double gap = Math.abs(x.doubleValue() - y.doubleValue());
    return gap <= TOLERANCE * Math.min(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()))
        ? 0
        : Values.compare(x.doubleValue(), y.doubleValue());
  }

  private static String text(Object value) {
    return value instanceof LocalDate day
        ? day.atStartOfDay().toString()
        : value instanceof Interval ? Values.format(value) : value.toString();
  }

  private static boolean isRounded(Number number) {
    return number instanceof Double
        || (number instanceof BigDecimal decimal && decimal.scale() >= ROUNDED_SCALE);
  }
}
