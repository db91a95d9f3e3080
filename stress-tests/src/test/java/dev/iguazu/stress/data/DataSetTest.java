package dev.iguazu.stress.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.type.DataType;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataSetTest {
  @TempDir Path folder;

  /** DuckDB enforces the keys that the DDL declares. */
  @ParameterizedTest
  @CsvSource({
    "retail, 0.01, sale, 20000",
    "tpcds, 0.001, time_dim, 86400",
    "tpch, 0.015, partsupp, 12000",
    "tpch, 0.025, orders, 37500"
  })
  void theRowsKeepTheirDeclaredKeys(String name, double scale, String table, long rows)
      throws SQLException, IOException {
    DataSet data =
        switch (name) {
          case "tpch" -> Tpch.atScale(scale);
          case "tpcds" -> Tpcds.atScale(scale);
          default -> Retail.atScale(scale);
        };
    data.writeTo(folder);
    try (DuckDb duckDb = new DuckDb()) {
      duckDb.execute(Files.readString(folder.resolve(DataSet.SCHEMA_FILE)));
      for (List<Object> row :
          duckDb.query("SELECT table_name FROM duckdb_tables() ORDER BY table_oid")) {
        Path file = folder.resolve(row.getFirst() + ".parquet");
        duckDb.execute("INSERT INTO " + row.getFirst() + " FROM " + DuckDb.quoted(file));
      }
      assertThat(duckDb.query("SELECT count(*) FROM " + table)).containsExactly(List.of(rows));
    }
  }

  @Test
  void isTheSameOnEveryRun() {
    Retail.atScale(0.01).writeTo(folder.resolve("a"));
    Retail.atScale(0.01).writeTo(folder.resolve("b"));
    assertThat(folder.resolve("a/sale.parquet"))
        .hasSameBinaryContentAs(folder.resolve("b/sale.parquet"));
  }

  @Test
  void aFailedTableLeavesNoFile() {
    NumberedTable table =
        new NumberedTable("t", 20_000).number("n", DataType.INTEGER, id -> 1 / (id - 15_000));
    assertThatThrownBy(() -> new DataSet(List.of(table.build())).writeTo(folder))
        .isInstanceOf(ArithmeticException.class);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, -1, Double.NaN, 1e9})
  void refusesAnImpossibleScale(double scale) {
    assertThatThrownBy(() -> Tpch.atScale(scale)).hasMessageContaining("the scale must be");
  }
}
