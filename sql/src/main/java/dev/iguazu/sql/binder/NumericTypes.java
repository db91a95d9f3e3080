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

  /** Counts the digits before the point. An integer literal has only those that it shows. */
  static int integerDigits(Scalar scalar) {
    return scalar instanceof Literal(Long value, DataType unused)
        ? BigDecimal.valueOf(value).precision()
        : scalar.type().integerDigits();
  }

  static DataType widerInteger(DataType a, DataType b) {
    return a.integerDigits() >= b.integerDigits() ? a : b;
  }

  static DataType average(DataType summand) {
    return summand.kind() == TypeKind.DOUBLE
        ? DataType.DOUBLE
        : decimal(summand.integerDigits(), Math.max(QUOTIENT_SCALE, summand.scale()));
  }
}
