package dev.iguazu.planner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.iguazu.algebra.SourceException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedQueryTest {
  private static final Planner PLANNER = Shop.planner().build();

  @AfterAll
  static void close() {
    PLANNER.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          id = ? AND ? < joined AND name LIKE ?      | [integer, date, text]
          $2 IS NULL OR id = $2                      | [text, integer]
          id IN (?, ?::bigint) AND ?                 | [integer, bigint, boolean]
          id = $1 AND EXISTS (SELECT 1 FROM purchase WHERE total > $1) | [decimal(20,2)]
          id > ? * 1.5                               | [decimal(24,6)]
          length(name) > ? + 1 AND name <> '?'       | [integer]
          """)
  void aParameterTakesItsTypeFromWhereItStands(String condition, String types) {
    assertThat(PLANNER.plan("SELECT 1 FROM customer WHERE " + condition).parameters())
        .hasToString(types);
  }

  @Test
  void aGenericPlanUsesIndexesAndEstimates() {
    Plan plan =
        PLANNER.plan(PreparedQuery.of("SELECT name FROM customer c WHERE ? = id").generic());
    assertThat(plan.explain()).contains("IndexScan", "$1");
    assertThat(plan.root().rows()).isCloseTo(1, within(0.01));
  }

  @Test
  void valuesAreAsIfWritten() {
    String sql =
        "SELECT id, %s AS t FROM customer WHERE id > %s AND name = %s AND joined BETWEEN %s AND %s LIMIT %s";
    PreparedQuery query = PreparedQuery.of(sql.replace("%s", "?"));
    Request given =
        query.with(
            LocalDateTime.of(2020, 1, 2, 3, 4),
            new BigDecimal("1.5"),
            "it's'; --",
            "2020-01-01",
            LocalDate.of(2021, 2, 3),
            7);
    String written =
        sql.formatted(
            "TIMESTAMP '2020-01-02 03:04:00'",
            "1.5",
            "'it''s''; --'",
            "'2020-01-01'",
            "DATE '2021-02-03'",
            7);
    assertThat(query.parameterCount()).isEqualTo(6);
    assertThat(PLANNER.plan(given).root()).isEqualTo(PLANNER.plan(written).root());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT ?, $1                                       | query:1:11: parameters are either all ? or all numbered
          SELECT $0                                          | query:1:8: parameters are numbered from 1 to 65535
          SELECT $99999999999                                | query:1:8: parameters are numbered from 1 to 65535
          SELECT 1 LIMIT ?                                   | query:1:16: the parameter $1 has no value
          SELECT 1 FROM customer WHERE id = $1 OR joined = $1 | the parameter $1 cannot be both
          """)
  void mistakesHaveTheirPlace(String sql, String message) {
    assertThatThrownBy(() -> PLANNER.plan(sql))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(message);
  }

  @Test
  void wrongValuesAreRefused() {
    PreparedQuery query = PreparedQuery.of("SELECT 1 FROM customer WHERE id = ?");
    assertThatThrownBy(() -> PLANNER.plan(query.with(1, 2)))
        .hasMessageContaining("the number of values is 2");
    assertThatThrownBy(() -> PLANNER.plan(query.with("one"))).isInstanceOf(SourceException.class);
    assertThatThrownBy(() -> query.with(new Object()))
        .hasMessage("a java.lang.Object is no SQL value");
    assertThatThrownBy(() -> query.with(new BigDecimal("1e999999999")))
        .hasMessage("a number has at most 38 digits");
    assertThatThrownBy(() -> Shop.withDdl("CREATE VIEW v AS SELECT ?"))
        .hasMessageContaining("$1 has no value");
  }
}
