package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.bound;
import static dev.iguazu.sql.Fixtures.scalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 => 7
          10 - 3 - 2 => 5
          7 / 2 * 2 % 4 => 2
          -2 * -3 => 6
          - - 2 => 2
          1<-1 => false
          -2147483648 => -2147483648
          -(1.5 + 1)::int => -3
          true OR true AND false => true
          NOT false AND false => false
          NOT 1 = 2 => true
          true = NOT false => true
          NULL = 1 IS NULL => true
          1 BETWEEN 0 AND 2 AND false => false
          1 + 1 NOT BETWEEN 2 AND 3 = false => true
          2 IN (1, NULL) => NULL
          2 NOT IN (1 + 1, NULL) => false
          NULL IS NOT TRUE => true
          (NULL = 1) IS FALSE => false
          (NULL = 1) IS UNKNOWN => true
          1 NOTNULL => true
          CASE 2 WHEN 1 THEN 'a' WHEN 2 THEN 'b' END => b
          CASE WHEN false THEN 1 END => NULL
          `'a%' LIKE 'a!%' ESCAPE '!'` => true
          `'it''s'` => it's
          $a$it's$a$ => it's
          1.0 / 3 => 0.3333333333333333
          (1000000.0 / 4) * (1000000.0 / 8) => 31250000000.000000000000000000000000
          1e3 / 16 => 62.5000000000000000
          5.5 % 2 => 1.5
          `'5'::numeric / 2` => 2.5000000000000000
          1.005::numeric(5,2) => 1.01
          date '2024-02-29' < timestamp '2024-02-29 00:00:01' => true
          double precision '1.5' * 2 => 3
          """)
  void meansWhatItMeansInPostgres(String expression, String expected) {
    Object value = Interpreter.evaluate(scalar(expression));
    assertThat(value == null ? "NULL" : Values.format(value)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          s = b => s = b
          i = '5' => i = 5
          i = 5.0 => i = 5
          i < 5.5 => CAST(i AS decimal(11,1)) < 5.5
          d < 24 => d < 24.00
          d = 0.050 => d = 0.05
          d = '0.055' => CAST(d AS decimal(16,3)) = 0.055
          d = i => d = CAST(i AS decimal(15,2))
          f > 1 => f > '1'::float8
          b = 1::float8 => CAST(b AS double) = '1'::float8
          day < '2020-01-02' => day < DATE '2020-01-02'
          day = timestamp '2020-01-02 00:00:00' => day = DATE '2020-01-02'
          day < timestamp '2020-01-02 03:00:00' => CAST(day AS timestamp) < TIMESTAMP '2020-01-02 03:00:00'
          i IN (1, '2', NULL) => i IN (1, 2, NULL)
          i IN (1, 2.5) => CAST(i AS decimal(11,1)) IN (1.0, 2.5)
          i IN (1, s) => i = 1 OR i = s
          d BETWEEN 1 AND 2 => d >= 1.00 AND d <= 2.00
          1 - d => 1.00 - d
          -d => -1. * d
          CASE WHEN p THEN d ELSE 0 END => CASE WHEN p THEN d ELSE 0.00 END
          (p AND q) AND (q AND p) => p AND q AND q AND p
          """)
  void conversionsAreExplicitAndPreferLiterals(String expression, String expected) {
    assertThat(bound(expression)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          s + s => smallint
          s + 1 => integer
          i * 3000000000 => bigint
          9223372036854775808 => decimal(19,0)
          1e300 => double
          d + 1 => decimal(16,2)
          d * (1 - d) => decimal(31,4)
          d * 0.5 => decimal(16,3)
          d / d => decimal(31,16)
          d % 7 => decimal(3,2)
          d * f => double
          count(x) => bigint
          sum(i) => bigint
          sum(b) => decimal(38,0)
          sum(d) => decimal(38,2)
          avg(i) => decimal(26,16)
          avg(f) => double
          min(day) => date
          NULL => text
          """)
  void resultTypes(String expression, String type) {
    assertThat(scalar(expression).type()).hasToString(type);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(i + 1) * 2 - (s - b) - i / (s * 2)",
        "i - -1",
        "(p OR q) AND NOT (p AND q) OR p",
        "(i = 1) = (s < 2)",
        "NOT i = 1",
        "(NOT p) IS NULL",
        "i + 1 IS NOT NULL",
        "x NOT LIKE 'it''s%' ESCAPE ''",
        "x NOT IN ('a', 'b') = p",
        "CASE WHEN p THEN CAST(i AS text) ELSE NULL END"
      })
  void textHasJustTheParenthesesThatItNeeds(String expression) {
    assertThat(bound(expression)).isEqualTo(expression);
  }

  @Test
  void namesAreQuotedWhereTheyMustBe() {
    assertThat(Stream.of("at", "select", "UserId", "a b", "1a", "a\"b").map(SqlText::name))
        .containsExactly("at", "\"select\"", "\"UserId\"", "\"a b\"", "\"1a\"", "\"a\"\"b\"");
  }
}
