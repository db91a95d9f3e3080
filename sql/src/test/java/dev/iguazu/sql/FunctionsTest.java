package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.assertFails;
import static dev.iguazu.sql.Fixtures.bound;
import static dev.iguazu.sql.Fixtures.scalar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.function.Interpreter;
import dev.iguazu.algebra.function.Values;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class FunctionsTest {
  /** Each line has an expression, and what PostgreSQL 15 gives for its cast to text. */
  static Stream<String> recordedValues() throws IOException {
    try (InputStream in =
        requireNonNull(FunctionsTest.class.getResourceAsStream("postgresql-values.txt"))) {
      return new String(in.readAllBytes(), UTF_8).lines();
    }
  }

  @ParameterizedTest
  @MethodSource("recordedValues")
  void givesWhatPostgresqlGives(String line) {
    String expression = line.substring(0, line.indexOf(" => "));
    assertThat(expression + " => " + outcome(expression)).isEqualTo(line);
  }

  private static String outcome(String expression) {
    try {
      Object value = Interpreter.evaluate(scalar(expression));
      return value == null ? "NULL" : "[" + Values.format(value) + "]";
    } catch (IguazuException e) {
      return "error: " + requireNonNull(e.getMessage()).replaceFirst("^q:\\d+:\\d+: ", "");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          day < date '1998-12-01' - interval '90' day => day < DATE '1998-09-02'
          day + 1 - day => (day + 1) - day
          x || i || 'a' => (x || CAST(i AS text)) || 'a'
          extract(years FROM day) => extract(year FROM day)
          date_trunc('MONTH', at) + '1 mon' => date_trunc('month', at) + INTERVAL '1 mon'
          round(d, 1) => CAST(d AS decimal(15,1))
          coalesce(i, b) => coalesce(CAST(i AS bigint), b)
          x ILIKE 'A%' => lower(x) LIKE 'a%'
          """)
  void bindsAndPrints(String expression, String expected) {
    assertThat(bound(expression)).isEqualTo(expected);
  }

  @Test
  void tellsOneTimeInAStatement() {
    assertThat(outcome("now() = current_timestamp AND current_date = now()::date"))
        .isEqualTo("[true]");
  }

  @Test
  void namesWhatDoesNotFit() {
    assertFails("SELECT §nosuch(i, x) FROM t", "the function nosuch(integer, text) does not exist");
    assertFails("SELECT §upper(i) FROM t", "the function upper(integer) does not exist");
    assertFails("SELECT §nullif(i) FROM t", "the function nullif(integer) does not exist");
    assertFails("SELECT date_trunc(§'age', at) FROM t", "date_trunc has no unit \"age\"");
    assertFails("SELECT date_part(§x, at) FROM t", "the unit of date_part must be a constant text");
    assertThat(outcome("day + day")).isEqualTo("error: cannot apply + to date and date");
  }

  @Test
  void refusesWhatWouldRunAway() {
    assertThat(outcome("repeat('ab', 2000000000)")).contains("a computed text has at most");
    assertThat(outcome("lpad('', 9223372036854775807)")).contains("a computed text has at most");
    assertThat(outcome("regexp_replace('a', '((a{999}){999}){999}', '')")).contains("multiply");
    assertThat(outcome("regexp_replace('a', '(a)\\1', '')")).contains("invalid regular expression");
    assertThat(outcome("interval '300000 years'")).isEqualTo("error: interval out of range");
  }
}
