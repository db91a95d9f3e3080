package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.engine.Analysis;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that DuckDB has partitioned give its rows, and only the files that matter are read. */
class PartitionedFoldersTest {
  @TempDir Path folder;
  private DuckDb oracle;

  @BeforeEach
  void write() throws SQLException {
    oracle = new DuckDb();
    oracle.execute(
        """
        CREATE TABLE sale AS SELECT i AS id, i % 97 AS amount, 2020 + i % 5 AS year,
          ['north', 'a/b=c %41+é', NULL, '007'][1 + i % 4] AS area FROM range(6000) r(i);
        CREATE TABLE era AS SELECT 2018 + i AS year, 'era ' || i // 2 AS name FROM range(9) r(i)
        """);
    oracle.execute(
        "COPY sale TO "
            + DuckDb.quoted(folder.resolve("sale"))
            + " (FORMAT parquet, PARTITION_BY (year, area))");
    oracle.execute("COPY era TO " + DuckDb.quoted(folder.resolve("era.parquet")));
  }

  @AfterEach
  void close() throws SQLException {
    oracle.close();
  }

  private Plan check(String sql, Catalog catalog) throws SQLException {
    try (Engine engine = new Engine(2, Driver.INLINE, folder)) {
      Response response =
          engine.newSession(catalog).run(SourceText.of("q", sql), SearchOptions.DEFAULT);
      Rows.assertSame(sql, Rows.of(response).orElseThrow(), oracle.query(sql), false);
      return ((Response.Answer) response).plan();
    }
  }

  private void damage(String partition) throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("sale").resolve(partition))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Files.writeString(file, "damaged");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          amount < 3                                 | 20
          year = 2021                                | 4
          year >= 2023 AND area = 'a/b=c %41+é'      | 2
          area IS NULL OR year % 2 = 1               | 11
          area LIKE '0%' AND year NOT IN (2020, 2022)| 3
          year = 2021 OR amount = 5                  | 20
          length(area) = year - 2018                 | 2
          year > 2030                                | 0
          """)
  void conditionsPrunePartitions(String condition, int kept) throws SQLException {
    assertThat(
            check("SELECT id, amount, year, area FROM sale WHERE " + condition, Catalog.EMPTY)
                .explain())
        .contains("(" + kept + " of 20 partitions)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT name, sum(amount) FROM sale JOIN era USING (year) WHERE name > 'era 1' GROUP BY name",
        "SELECT name, count(id) FROM era LEFT JOIN sale USING (year) WHERE name < 'era 2' GROUP BY name",
        "SELECT name, count(*) FROM sale LEFT JOIN (SELECT * FROM era WHERE name = 'era 1') e USING (year) GROUP BY name",
        "SELECT count(*) FROM sale WHERE year NOT IN (SELECT year FROM era WHERE name = 'era 1')",
        "SELECT count(*) FROM (SELECT * FROM sale ORDER BY id LIMIT 100) s JOIN era USING (year) WHERE name = 'era 1'",
        "SELECT count(*) FROM sale a JOIN sale b ON a.amount = b.id AND a.area = b.area WHERE a.year = 2020 AND b.year = 2024",
        "SELECT count(*) FROM sale JOIN era USING (year) WHERE name = 'era 0'"
      })
  void joinsKeepTheirRows(String sql) throws SQLException {
    assertThat(check(sql, Catalog.EMPTY).explain()).contains("of 20 partitions");
  }

  @Test
  void aPrunedFileIsNeverOpened() throws IOException, SQLException {
    damage("year=2023");

    check("SELECT sum(amount) FROM sale WHERE year < 2023", Catalog.EMPTY);
    assertThatThrownBy(() -> check("SELECT sum(amount) FROM sale", Catalog.EMPTY))
        .hasMessageContaining("year=2023");
  }

  @Test
  void norIsOneThatAJoinPrunes() throws IOException, SQLException {
    Catalog measured =
        new Catalog(Schema.EMPTY, new Analysis(folder, Schema.EMPTY, 1).run(_ -> {}));
    damage("year=2023");

    assertThat(
            check(
                    "SELECT sum(amount) FROM sale JOIN era USING (year) WHERE name = 'era 1'",
                    measured)
                .explain())
        .contains("(20 of 20 partitions)", "pruned by join on sale.year");
  }

  @Test
  void aSchemaTypesTheKeysAndChangesReachAllRows() throws SQLException {
    String change = "UPDATE sale SET year = 2021 WHERE id < 10";
    oracle.execute(change);
    String sql = "SELECT count(*), min(area) FROM sale WHERE year = 2021";
    try (Engine engine = new Engine(1, Driver.INLINE, folder)) {
      Session session =
          engine.newSession(
              Catalog.fromDdl(
                  "CREATE TABLE sale (id int PRIMARY KEY, year smallint, area text, amount int)"));
      Rows.of(session, change);

      Rows.assertSame(sql, Rows.of(session, sql), oracle.query(sql), false);
    }
  }

  @Test
  void filesNeedNoExtensionAndHiddenFoldersAreSkipped() throws IOException, SQLException {
    Path partition = folder.resolve("sale/year=2020/area=north");
    Files.move(partition.resolve("data_0.parquet"), partition.resolve("000000_0"));
    Files.writeString(
        Files.createDirectory(folder.resolve("sale/_attempt=1")).resolve("a.parquet"), "");

    check("SELECT count(*) FROM sale", Catalog.EMPTY);
  }

  @Test
  void foldersOfDifferentKeysAreRefused() throws IOException {
    Files.move(folder.resolve("sale/year=2024"), folder.resolve("sale/month=1"));

    assertThatThrownBy(() -> check("SELECT 1 FROM sale", Catalog.EMPTY))
        .hasMessageContaining("is partitioned by [year, area], but");
  }
}
