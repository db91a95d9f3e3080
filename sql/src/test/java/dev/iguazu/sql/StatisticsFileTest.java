package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.statistics.ColumnStatistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import java.time.LocalDate;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsFileTest {
  @Test
  void matchesNamesAndSkipsWhatItDoesNotKnow() {
    String json =
        """
        {"version": 1, "note": [{"rows": -1}], "tables": {
          "T": {"rows": 10, "sample": {}, "columns": {
            "DAY": {"min": "2020-01-02", "max": null, "sketch": [1]},
            "i": {"distinct": 5, "nullFraction": 0.5, "min": -1, "max": 7}}},
          "mixed": {"rows": 0, "columns": {"userid": {}, "Ab": {}}},
          "Other": {"rows": 1e3}}}
        """;
    Map<String, TableStatistics> tables =
        StatisticsFile.read(SourceText.of("s", json), SCHEMA).tables();
    assertThat(tables).containsOnlyKeys("t", "Mixed", "Other");
    assertThat(tables.get("Mixed").columns()).containsOnlyKeys("UserId", "Ab");
    assertThat(tables.get("t"))
        .isEqualTo(
            new TableStatistics(
                10,
                Map.of(
                    "day", new ColumnStatistics(null, null, LocalDate.of(2020, 1, 2), null),
                    "i", new ColumnStatistics(5.0, 0.5, -1.0, 7.0))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          § => a statistics file must be a JSON object
          §{} => a statistics file needs "tables"
          {"version": §2} => unknown version
          {"tables": {"t": §{}}} => a table's entry needs "rows"
          {"tables": {"t": {"rows": §-1}}} => "rows" must be a number that is not negative
          {"tables": {"t": {"rows": §1e999}}} => "rows" must be a number
          {"tables": {"t": {"rows": §"5"}}} => "rows" must be a number
          {"tables": {"t": {"rows": 1}, "T": §{"rows": 1}}} => a second entry for "t"
          {"tables": {"t": {"columns": {"i": {"nullFraction": §2}}}}} => "nullFraction" must be a number from 0 to 1
          {"tables": {"t": {"columns": {"i": §{"min": 2, "max": 1}}}}} => "min" is greater than "max"
          {"tables": {"t": {"columns": {"day": {"min": §"soon"}}}}} => "min" does not suit its column
          {"tables": {}} §{} => unexpected text after the statistics
          {"tables": {} §"a"} => invalid JSON
          """)
  void rejectsNonsense(String marked, String reason) {
    assertThatThrownBy(
            () -> StatisticsFile.read(SourceText.of("s", marked.replace("§", "")), SCHEMA))
        .isInstanceOf(SourceException.class)
        .hasMessageStartingWith("s:1:" + (marked.indexOf('§') + 1) + ": " + reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "histogram": [1, "x"] | invalid input syntax
          "histogram": [1, null] | cannot hold null
          "sample": {} | must be a list
          "sample": [[1]] | must be a list
          "commonValues": [1, 2], "commonShares": [0.5] | for each of
          "commonValues": [1], "commonShares": [2] | from 0 to 1
          "degreeValues": [2, 1], "degreeCounts": [1, 1] | must ascend
          "degreeValues": [1], "degreeCounts": [0] | a count above 0
          "degreeRate": -1 | from 0 to 1
          "type": "money" | is no type
          """)
  void refusesValuesThatMakeNoSense(String keys, String message) {
    String json = "{\"tables\": {\"t\": {\"rows\": 9, \"columns\": {\"i\": {" + keys + "}}}}}";
    assertThatThrownBy(() -> StatisticsFile.read(SourceText.of("s", json), SCHEMA))
        .isInstanceOf(SourceException.class)
        .hasMessageContaining(message);
  }
}
