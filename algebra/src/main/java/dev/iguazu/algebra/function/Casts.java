package dev.iguazu.algebra.function;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** Conversions between types. */
public final class Casts {
  private Casts() {}

  /** Whether PostgreSQL has the cast. */
  public static boolean isDefined(DataType from, DataType to) {
    TypeKind target = to.kind();
    if (from.kind() == target || target == TypeKind.TEXT) {
      return true;
    }
    return switch (from.kind()) {
      case TEXT -> true;
      case BOOLEAN -> target == TypeKind.INTEGER;
      case INTEGER -> target.isNumeric() || target == TypeKind.BOOLEAN;
      case SMALLINT, BIGINT, DECIMAL, DOUBLE -> target.isNumeric();
      case DATE -> target == TypeKind.TIMESTAMP;
      case TIMESTAMP -> target == TypeKind.DATE;
      case INTERVAL -> false;
    };
  }

  /** Converts a value that is not NULL by a cast that {@linkplain #isDefined is defined}. */
  public static Object cast(Object value, DataType from, DataType to) {
    if (from.equals(to)) {
      return value;
    }
    if (value instanceof String text) {
      return Values.parse(text, to);
    }
    return switch (to.kind()) {
      case TEXT -> Values.format(value);
      case INTERVAL -> value;
      case BOOLEAN -> (Long) value != 0;
      case SMALLINT, INTEGER, BIGINT -> toInteger(value, to);
      case DECIMAL -> toDecimal(value, to);
      case DOUBLE -> ((Number) value).doubleValue();
      case DATE -> ((LocalDateTime) value).toLocalDate();
      case TIMESTAMP ->
          value instanceof LocalDate day
              ? Dates.toTimestamp(Dates.startOfDay(day.toEpochDay()))
              : value;
    };
  }

  private static long toInteger(Object value, DataType type) {
    return switch (value) {
      case Boolean truth -> truth ? 1 : 0;
      case Double real -> Integers.fromDouble(real, type);
      case BigDecimal decimal -> Integers.fromDecimal(decimal, type);
      default -> Integers.checked((Long) value, type);
    };
  }

  private static BigDecimal toDecimal(Object value, DataType type) {
    return switch (value) {
      case Double real -> Decimals.fromDouble(real, type);
      case BigDecimal decimal -> Decimals.fit(decimal, type);
      default -> Decimals.fit(BigDecimal.valueOf((Long) value), type);
    };
  }
}
