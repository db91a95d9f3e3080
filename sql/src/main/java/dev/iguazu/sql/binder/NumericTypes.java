package dev.iguazu.sql.binder;

import dev.iguazu.algebra.scalar.Literal;
import dev.iguazu.algebra.scalar.Scalar;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.math.BigDecimal;

/**
 * The types of numeric results. Precision is as small as will hold every result, as the executor
 * keeps decimals of up to 18 digits in longs.
 */
final class NumericTypes {
  /** Enough for nine significant digits of any quotient above 1e-7. */
  static final int QUOTIENT_SCALE = 16;

  private NumericTypes() {}

  /** Returns the decimal with so many digits before and after the point, as far as they fit. */
  static DataType decimal(int integerDigits, int scale) {
    return DataType.decimal(Math.clamp(integerDigits + scale, 1, DataType.MAX_PRECISION), scale);
  }

  /** Returns the most digits that an integer or a decimal can have before the point. */
  static int integerDigits(DataType type) {
    return switch (type.kind()) {
      case SMALLINT -> 5;
      case INTEGER -> 10;
      case BIGINT -> 19;
      default -> type.precision() - type.scale();
    };
  }

  /** Likewise, but an integer literal has only the digits that it shows. */
  static int integerDigits(Scalar scalar) {
    return scalar instanceof Literal(Long value, DataType unused)
        ? BigDecimal.valueOf(value).precision()
        : integerDigits(scalar.type());
  }

  static DataType widerInteger(DataType a, DataType b) {
    return integerDigits(a) >= integerDigits(b) ? a : b;
  }

  static DataType total(DataType summand) {
    return switch (summand.kind()) {
      case DOUBLE -> DataType.DOUBLE;
      case SMALLINT, INTEGER -> DataType.BIGINT;
      default -> DataType.decimal(DataType.MAX_PRECISION, summand.scale());
    };
  }

  static DataType average(DataType summand) {
    return summand.kind() == TypeKind.DOUBLE
        ? DataType.DOUBLE
        : decimal(integerDigits(summand), Math.max(QUOTIENT_SCALE, summand.scale()));
  }
}
