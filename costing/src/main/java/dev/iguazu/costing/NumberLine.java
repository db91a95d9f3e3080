package dev.iguazu.costing;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Places values on a line, so that a range has a width. Dates and timestamps count in days. */
final class NumberLine {
  private static final double SECONDS_PER_DAY = 86_400;

  private NumberLine() {}

  /** Returns the place of a value of a type, or NaN if it has none. */
  static double place(@Nullable Object value, DataType type) {
    return switch (value) {
      case Number number when type.kind().isNumeric() -> number.doubleValue();
      case LocalDate date -> (double) date.toEpochDay();
      case LocalDateTime time -> time.toEpochSecond(ZoneOffset.UTC) / SECONDS_PER_DAY;
      case String text when type.kind() != TypeKind.TEXT -> placeText(text, type);
      case null, default -> Double.NaN;
    };
  }

  /** Returns the gap between neighbouring values: 0 where there are too many to matter. */
  static double step(DataType type) {
    return type.kind().isInteger() || type.kind() == TypeKind.DATE ? 1 : 0;
  }

  /** Whether a cast between the types leaves each value about where it is. */
  static boolean isShared(DataType from, DataType to) {
    return from.kind().isNumeric() ? to.kind().isNumeric() : isTemporal(from) && isTemporal(to);
  }

  private static boolean isTemporal(DataType type) {
    return type.kind() == TypeKind.DATE || type.kind() == TypeKind.TIMESTAMP;
  }

  private static double placeText(String text, DataType type) {
    try {
      return place(Values.parse(text, type), type);
    } catch (EvaluationException e) {
      throw new IguazuException("the statistics hold a wrong bound: " + e.getMessage(), e);
    }
  }
}
