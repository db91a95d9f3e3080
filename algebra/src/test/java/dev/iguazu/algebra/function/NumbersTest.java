package dev.iguazu.algebra.function;

import static dev.iguazu.algebra.scalar.Arithmetic.Operator.ADD;
import static dev.iguazu.algebra.scalar.Arithmetic.Operator.DIVIDE;
import static dev.iguazu.algebra.scalar.Arithmetic.Operator.MODULO;
import static dev.iguazu.algebra.scalar.Arithmetic.Operator.MULTIPLY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.scalar.Arithmetic;
import dev.iguazu.algebra.type.DataType;
import java.math.BigDecimal;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NumbersTest {
  @Test
  void integersTruncateAndOverflowByType() {
    assertThat(Integers.apply(DIVIDE, -7, 2, DataType.INTEGER)).isEqualTo(-3);
    assertThat(Integers.apply(MODULO, -7, 2, DataType.INTEGER)).isEqualTo(-1);
    assertThat(Integers.apply(MODULO, Long.MIN_VALUE, -1, DataType.BIGINT)).isZero();
    assertThatThrownBy(() -> Integers.apply(ADD, Integer.MAX_VALUE, 1, DataType.INTEGER))
        .hasMessage("integer out of range");
    assertThatThrownBy(() -> Integers.apply(DIVIDE, Long.MIN_VALUE, -1, DataType.BIGINT))
        .hasMessage("bigint out of range");
    assertThatThrownBy(() -> Integers.apply(MODULO, 1, 0, DataType.BIGINT))
        .hasMessage("division by zero");
  }

  @Test
  void doublesFailRatherThanOverflowOrVanish() {
    assertThatThrownBy(() -> Doubles.apply(MULTIPLY, 1e200, 1e200))
        .hasMessageContaining("overflow");
    assertThatThrownBy(() -> Doubles.apply(DIVIDE, 1e-200, 1e200))
        .hasMessageContaining("underflow");
    assertThatThrownBy(() -> Doubles.apply(DIVIDE, 1, -0.0)).hasMessage("division by zero");
    assertThat(Doubles.apply(ADD, Double.POSITIVE_INFINITY, 1)).isInfinite();
    assertThat(Doubles.apply(DIVIDE, 1, Double.POSITIVE_INFINITY)).isZero();
  }

  @Test
  void nanIsLargestAndZerosAreEqual() {
    assertThat(
            List.of(
                Double.NEGATIVE_INFINITY,
                -2.0,
                -1.0,
                0.0,
                1.0,
                Double.POSITIVE_INFINITY,
                Double.NaN))
        .map(Doubles::orderKey)
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(Values.compare(-0.0, 0.0)).isZero();
    assertThat(Values.compare(Double.longBitsToDouble(-1), Double.NaN)).isZero();
  }

  @Property(seed = "1", tries = 5000)
  void decimalsInLongsAgreeWithBigDecimals(
      @ForAll Arithmetic.Operator operator,
      @ForAll long a,
      @ForAll long b,
      @ForAll boolean narrow) {
    int scale = operator == MULTIPLY || operator == DIVIDE ? 4 : 2;
    DataType type = DataType.decimal(narrow ? 10 : 38, scale);
    long divisor = b == 0 ? 3 : b;
    long result = Decimals.apply(operator, a, 2, divisor, 2, type);
    if (result != Decimals.TOO_WIDE) {
      assertThat(BigDecimal.valueOf(result, scale))
          .isEqualTo(
              Decimals.apply(
                  operator, BigDecimal.valueOf(a, 2), BigDecimal.valueOf(divisor, 2), type));
    }
  }

  @Property(seed = "2")
  void conversionsOfLongsAgreeWithBigDecimals(
      @ForAll long unscaled, @ForAll @IntRange(max = 30) int scale) {
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    assertThat(Decimals.toDouble(unscaled, scale)).isEqualTo(value.doubleValue());
    DataType type = DataType.decimal(17, 3);
    long fitted = Decimals.fit(unscaled, scale, type);
    if (fitted != Decimals.TOO_WIDE) {
      assertThat(BigDecimal.valueOf(fitted, 3)).isEqualTo(Decimals.fit(value, type));
    }
  }

  @Test
  void decimalQuotientsRoundAwayFromZero() {
    assertThat(Decimals.apply(DIVIDE, -1, 0, 8, 0, DataType.decimal(10, 2))).isEqualTo(-13);
  }
}
