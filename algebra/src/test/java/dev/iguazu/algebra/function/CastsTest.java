package dev.iguazu.algebra.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.algebra.type.TypeKind;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastsTest {
  private static DataType type(String name) {
    return name.equals("decimal")
        ? DataType.decimal(6, 2)
        : new DataType(TypeKind.valueOf(name.toUpperCase(Locale.ROOT)), 0, 0);
  }

  private static String cast(String text, String from, String to) {
    return Values.format(Casts.cast(Values.parse(text, type(from)), type(from), type(to)));
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          ' +12 ', text, integer, 12
          -9223372036854775808, text, bigint, -9223372036854775808
          YES, text, boolean, true
          .005, text, decimal, 0.01
          -1.e2, text, decimal, -100.00
          1e-999999999, text, decimal, 0.00
          -inf, text, double, -Infinity
          nan, text, double, NaN
          -0, double, text, -0
          100, double, text, 100
          123456789012345, double, text, 123456789012345
          1e15, double, text, 1e+15
          0.0001, double, text, 0.0001
          -0.000015, double, text, -1.5e-05
          2.5, double, integer, 2
          3.5, double, integer, 4
          2.5, decimal, integer, 3
          -2.5, decimal, integer, -3
          1.005, double, decimal, 1.01
          7, integer, boolean, true
          true, boolean, integer, 1
          2024-2-29, text, date, 2024-02-29
          0001-01-01 23:00, text, date, 0001-01-01
          2024-02-29, date, timestamp, 2024-02-29 00:00:00
          1969-12-31 23:59:59, timestamp, date, 1969-12-31
          2024-02-29T1:02:03.250Z, text, timestamp, 2024-02-29 01:02:03.25
          2024-02-29 23:59:59.9999999, text, timestamp, 2024-03-01 00:00:00
          2024-12-31 24:00:00+00, text, timestamp, 2025-01-01 00:00:00
          """)
  void converts(String text, String from, String to, String expected) {
    assertThat(cast(text, from, to)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          '', text, integer, invalid input syntax for type integer
          1.5, text, integer, invalid input syntax
          ١٢, text, integer, invalid input syntax
          1d, text, double, invalid input syntax
          0x1p3, text, double, invalid input syntax
          1e, text, decimal, invalid input syntax
          o, text, boolean, invalid input syntax
          24-01-01, text, date, invalid input syntax
          2024-01-01 10:00+02, text, timestamp, invalid input syntax
          2023-02-29, text, date, out of range
          0000-01-01, text, date, out of range
          2024-01-01 24:00:01, text, timestamp, out of range
          32768, text, smallint, out of range
          9223372036854775808, text, bigint, out of range
          1e400, text, double, out of range
          1e-400, text, double, out of range
          9999.995, text, decimal, out of range
          1e999999999, text, decimal, out of range
          2147483648, bigint, integer, integer out of range
          9223372036854775808, double, bigint, bigint out of range
          NaN, double, integer, integer out of range
          Infinity, double, decimal, out of range
          """)
  void refuses(String text, String from, String to, String message) {
    assertThatThrownBy(() -> cast(text, from, to))
        .isInstanceOf(EvaluationException.class)
        .hasMessageContaining(message);
  }

  @Test
  void definesOnlyTheCastsOfPostgres() {
    assertThat(Casts.isDefined(DataType.BOOLEAN, DataType.INTEGER)).isTrue();
    assertThat(Casts.isDefined(DataType.BOOLEAN, DataType.BIGINT)).isFalse();
    assertThat(Casts.isDefined(DataType.DATE, DataType.INTEGER)).isFalse();
  }
}
