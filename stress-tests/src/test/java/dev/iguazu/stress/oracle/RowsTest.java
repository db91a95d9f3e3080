package dev.iguazu.stress.oracle;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RowsTest {
  private static final String TABLE =
      "SELECT v FROM (VALUES (1, 10), (2, 20), (2, 21), (2, 22), (3, 30)) t(k, v) ";

  @ParameterizedTest
  @CsvSource({
    "ORDER BY k LIMIT 3, 10 22 20, true",
    "ORDER BY k LIMIT 3, 10 22 22, false",
    "ORDER BY k LIMIT 3, 20 10 21, false",
    "ORDER BY k LIMIT 3, 10 20 30, false",
    "ORDER BY k LIMIT 3, 10 20, false",
    "ORDER BY k LIMIT 2 OFFSET 3;, 20 30, true",
    "ORDER BY k LIMIT 2 OFFSET 3;, 10 30, false",
    "ORDER BY k, 10 22 21 20 30, true",
    "ORDER BY v, 10 22 21 20 30, false",
    "LIMIT 2, 30 21, true",
    "LIMIT 2, 30 31, false",
    "WHERE k = 2, 22 20 21, true",
    "WHERE k = 2, 22 20 20, false"
  })
  void acceptsJustTheValidChoicesAmongTies(String tail, String values, boolean isValid)
      throws SQLException {
    List<List<Object>> rows =
        Stream.of(values.split(" ")).map(value -> List.<Object>of(Long.valueOf(value))).toList();
    try (DuckDb oracle = new DuckDb()) {
      if (isValid) {
        Rows.assertAnswers(TABLE + tail, rows, oracle);
      } else {
        assertThatThrownBy(() -> Rows.assertAnswers(TABLE + tail, rows, oracle))
            .isInstanceOf(AssertionError.class);
      }
    }
  }
}
