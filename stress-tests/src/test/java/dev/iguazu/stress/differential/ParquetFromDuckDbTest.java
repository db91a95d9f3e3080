package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.catalog.ColumnDefinition;
import dev.iguazu.algebra.catalog.Table;
import dev.iguazu.algebra.type.DataType;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.executor.file.TableFile;
import dev.iguazu.executor.storage.StoredTable;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFromDuckDbTest {
  private static final String EVERY_TYPE =
      """
      SELECT i AS Id, n % 2 = 0 AS flag, (n % 100)::tinyint AS tiny, n::smallint AS small,
        n::integer AS medium, (n % 250)::utinyint AS u8, (n + 40000)::usmallint AS u16,
        (n + 4000000000)::uinteger AS u32, n::ubigint + 18000000000000000000::ubigint AS u64,
        (n * 0.25)::float AS single, (n * 0.1)::double AS twice,
        (n * -0.01)::decimal(9,2) AS d9, (n * 1.001)::decimal(18,3) AS d18,
        (n * -123456789012345.12345)::decimal(38,5) AS d38,
        'é' || n % 5 AS repeated, repeat('x', n % 3) || n AS varied, '' AS empty,
        DATE '1960-01-01' + n::integer AS calendar_day,
        TIMESTAMP '1969-12-31' + to_microseconds(n * 1234567891) AS micros,
        (TIMESTAMP '2020-01-01' + to_milliseconds(n))::timestamp_ms AS millis,
        (TIMESTAMP '2020-01-01' + to_microseconds(n))::timestamp_ns AS nanos, NULL AS nothing
      FROM (SELECT i, CASE WHEN i % 7 > 0 THEN i END AS n FROM range(12000) t(i))
      """;

  @TempDir Path folder;

  private TableFile write(DuckDb duckDb, String query, String options) throws SQLException {
    duckDb.execute(
        "COPY (" + query + ") TO " + DuckDb.quoted(folder.resolve("t.parquet")) + options);
    return new DataFolder(folder).find("t").orElseThrow();
  }

  private TableFile write(String query) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      return write(duckDb, query, "");
    }
  }

  private static StoredTable read(TableFile file, List<ColumnDefinition> columns) {
    return file.read(new Table("t", columns, List.of(), List.of()), columns, 2);
  }

  private static Object readAs(TableFile file, DataType type) {
    return read(file, List.of(new ColumnDefinition("v", type, false))).column("v").value(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"uncompressed", "snappy", "gzip", "lz4", "zstd, PARQUET_VERSION v2"})
  void readsEveryType(String compression) throws SQLException {
    try (DuckDb duckDb = new DuckDb()) {
      TableFile file =
          write(duckDb, EVERY_TYPE, " (ROW_GROUP_SIZE 4096, COMPRESSION " + compression + ")");
      StoredTable table = read(file, file.describe());
      List<List<Object>> rows =
          IntStream.range(0, table.rowCount())
              .mapToObj(row -> table.columns().values().stream().map(c -> c.value(row)).toList())
              .toList();
      assertThat(rows).isEqualTo(duckDb.query(EVERY_TYPE));
    }
  }

  @Test
  void readsAFileWithoutRows() throws SQLException {
    TableFile file = write(EVERY_TYPE + " WHERE false");
    assertThat(read(file, file.describe()).rowCount()).isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"[1, 2] | LIST", "{a: 1, b: 2} | STRUCT", "uuid() | UUID", "TIME '10:00' | TIME"})
  void refusesAnUnsupportedColumnOnlyWhenItIsRead(String value, String type) throws SQLException {
    TableFile file = write("SELECT " + value + " AS odd, 5 AS v");
    assertThat(readAs(file, DataType.BIGINT)).isEqualTo(5L);
    assertThatThrownBy(() -> read(file, file.describe()))
        .hasMessageContaining("column \"odd\": Parquet type " + type);
  }

  @Test
  void convertsToTheDeclaredType() throws SQLException {
    TableFile file = write("SELECT 12.0::double AS V");
    assertThat(readAs(file, DataType.SMALLINT)).isEqualTo(12L);
    assertThat(readAs(file, DataType.decimal(4, 2))).isEqualTo(new BigDecimal("12.00"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1.5 AS v | row 1, column \"v\": type smallint cannot hold \"1.5\" exactly",
        "40000 AS v | out of range",
        "NULL AS v | NOT NULL",
        "DATE '2024-01-01' AS v | the file has date, but the schema says smallint",
        "1 AS w | has no column \"v\""
      })
  void refusesWhatDoesNotFitTheDeclaredType(String value, String message) throws SQLException {
    TableFile file = write("SELECT " + value);
    assertThatThrownBy(() -> readAs(file, DataType.SMALLINT)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"DATE 'infinity'", "TIMESTAMP '-infinity'"})
  void refusesInfiniteTimes(String value) throws SQLException {
    TableFile file = write("SELECT " + value + " AS v");
    assertThatThrownBy(() -> read(file, file.describe())).hasMessageContaining("infinite");
  }

  @Test
  void namesAFileThatIsNotParquet() throws IOException {
    Files.writeString(folder.resolve("t.parquet"), "a,b\n1,2\n3,4\n5,6\n");
    assertThatThrownBy(new DataFolder(folder).find("t").orElseThrow()::describe)
        .isInstanceOf(IguazuException.class)
        .hasMessageContaining("t.parquet");
  }
}
