package dev.iguazu.spark;

import static dev.iguazu.spark.LocalSpark.QUERY;
import static dev.iguazu.spark.LocalSpark.joinsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.Target;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.SearchOptions;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IguazuExtensionsTest {
  private static final String AS_WRITTEN = "[[[big, big], small], kinds]";

  @TempDir static Path warehouse;
  private static SparkSession spark;

  @BeforeAll
  static void start() {
    spark = LocalSpark.start("local[2]", warehouse);
  }

  @AfterAll
  static void stop() {
    spark.stop();
  }

  private static <T> T without(Supplier<T> work) {
    spark.conf().set(IguazuExtensions.ENABLED, false);
    try {
      return work.get();
    } finally {
      spark.conf().unset(IguazuExtensions.ENABLED);
    }
  }

  @Test
  void theSelectiveJoinComesFirst() {
    assertThat(without(() -> joinsOf(spark, QUERY))).isEqualTo(AS_WRITTEN);
    assertThat(joinsOf(spark, QUERY)).contains("[big, small]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        QUERY,
        "SELECT * FROM big a, big b, small s, kinds k WHERE a.kind = b.kind AND b.kind = k.id AND a.id = s.id AND s.name = 'n5' AND b.id < 300",
        "SELECT a.id, b.id FROM big a JOIN big b ON a.kind <=> b.kind AND a.id + 100 = b.id JOIN small s ON s.id = b.id WHERE crc32(s.name) % 9 = 1",
        "SELECT a.id, n FROM big a, (SELECT kind, count(*) n FROM big GROUP BY kind) g, small s WHERE a.kind = g.kind AND s.id = a.id AND s.name LIKE 'n1_'",
        "SELECT a.id, k.id FROM big a LEFT JOIN kinds k ON a.kind = k.id JOIN big b ON b.id = a.id JOIN small s ON s.id = b.id WHERE s.id < 6",
        "SELECT s.id, t.id, k.id FROM small s CROSS JOIN small t JOIN kinds k ON k.id < s.id WHERE s.id IN (1, 2) AND t.name = 'n9'",
        "SELECT id FROM kinds k WHERE EXISTS (SELECT 1 FROM big a, big b, small s WHERE a.id = b.id AND b.id = s.id AND a.kind = k.id AND s.id < 9)"
      })
  void rowsAndColumnsStay(String sql) {
    assertThat(spark.sql(sql).collectAsList())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(without(() -> spark.sql(sql).collectAsList()));
    assertThat(spark.sql(sql).queryExecution().optimizedPlan().schema())
        .isEqualTo(without(() -> spark.sql(sql).queryExecution().optimizedPlan().schema()));
  }

  @Test
  void aJoinWithAHintIsLeftAlone() {
    assertThat(joinsOf(spark, QUERY.replace("SELECT", "SELECT /*+ MERGE(s) */")))
        .isEqualTo(AS_WRITTEN);
  }

  @Test
  void soIsATreeWithAnInputOfUnknownSize() {
    spark
        .createDataFrame(spark.table("kinds").rdd(), spark.table("kinds").schema())
        .createOrReplaceTempView("unknown");

    assertThat(joinsOf(spark, QUERY.replace("kinds", "unknown"))).contains("[[big, big], small]");
  }

  @Test
  void filesThatWereNeverAnalyzedAreOrderedByTheirSizes() {
    spark.read().parquet(warehouse.resolve("kinds").toString()).createOrReplaceTempView("files");

    assertThat(joinsOf(spark, QUERY.replace("kinds", "files"))).contains("[big, small]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id / 2, -id / 2, CAST(id * 0.5 AS int) FROM kinds WHERE id = 7                                  | [3,-3,4]
          kind FROM big WHERE id < 4 ORDER BY kind DESC LIMIT 2                                           | [null][2]
          concat(name, NULL, '\\n''${env:HOME}') FROM small WHERE id = 1                                  | [n1\\n'${env:HOME}]
          name FROM small WHERE name LIKE 'n\\1!_' ESCAPE '!' OR name LIKE '\\n49\\9'                     | [n499]
          substring(name, CAST(id - 12 AS int), 4), rtrim(name, '1') FROM small WHERE id = 11             | [n1,n]
          id, id IN (SELECT kind FROM big WHERE id < 5) FROM kinds WHERE id IN (2, 9) ORDER BY 1          | [2,true][9,null]
          id, rank() OVER (ORDER BY kind DESC) FROM big WHERE id IN (2, 3) ORDER BY 1                     | [2,2][3,1]
          (SELECT name FROM small WHERE id = k.id) FROM kinds k WHERE id = 4                              | [n4]
          DATE '2024-01-31' + CAST(id AS int) + INTERVAL '1 month' FROM kinds WHERE id = 0                | [2024-02-29T00:00]
          """)
  void sqlThatIsWrittenForSparkMeansWhatPostgresqlsDoes(String rest, String rows) {
    assertThat(
            spark.sql(exported("SELECT " + rest)).collectAsList().stream()
                .map(Row::toString)
                .collect(Collectors.joining()))
        .isEqualTo(rows);
  }

  @Test
  void itsHintsHoldSparkToTheOrder() {
    spark.conf().set("spark.sql.cbo.joinReorder.enabled", true);
    try {
      assertThat(without(() -> joinsOf(spark, exported(QUERY)))).contains("[big, small]");
    } finally {
      spark.conf().unset("spark.sql.cbo.joinReorder.enabled");
    }
  }

  private static String exported(String sql) {
    Catalog catalog =
        Catalog.fromDdl(
            "CREATE TABLE big (id bigint UNIQUE, kind bigint); CREATE TABLE small (id bigint, name text); CREATE TABLE kinds (id bigint UNIQUE)",
            "{\"tables\": {\"big\": {\"rows\": 10000}, \"small\": {\"rows\": 500}, \"kinds\": {\"rows\": 100}}}");
    try (Planner planner =
        Planner.builder()
            .catalog(catalog)
            .options(SearchOptions.DEFAULT.withTarget(Target.SPARK))
            .build()) {
      return planner.plan(sql).toSql().script();
    }
  }
}
