package dev.iguazu.sql;

import static dev.iguazu.sql.Fixtures.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.statistics.Statistics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkloadsTest {
  private static final Path WORKLOADS =
      Path.of(System.getProperty("iguazu.workloads", "workloads"));

  @BeforeAll
  static void requireWorkloads() {
    assumeTrue(Files.isDirectory(WORKLOADS), "no workloads at " + WORKLOADS);
  }

  @ParameterizedTest
  @CsvSource({
    "tpch, 22",
    "tpcds, 99",
    "job, 113",
    "dblp, 100",
    "large-joins/chain, 150",
    "large-joins/star, 150",
    "large-joins/clique, 150",
    "large-joins/snowflake, 390"
  })
  void allQueriesBind(String workload, int count) throws IOException {
    Schema schema = schema(workload);
    assertThat(queries(workload))
        .hasSize(count)
        .allSatisfy(sql -> assertThat(query(sql, schema).outputs()).isNotEmpty());
  }

  @ParameterizedTest
  @ValueSource(strings = {"tpch", "tpcds"})
  void sqlStormBinds(String workload) throws IOException {
    Schema schema = schema(workload);
    List<String> failures = new ArrayList<>();
    try (Stream<Path> files = Files.list(WORKLOADS.resolve("sqlstorm").resolve(workload))) {
      for (Path file : files.sorted().toList()) {
        try {
          query(read(file), schema);
        } catch (SourceException e) {
          failures.add(e.getMessage());
        }
      }
    }
    assertThat(failures).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void sqlLogicTestBinds(int number) throws IOException {
    Schema schema = Schema.EMPTY;
    int queries = 0;
    for (String entry :
        Files.readString(WORKLOADS.resolve("sqllogictest/select" + number + ".test"))
            .split("\n\n", -1)) {
      String[] headAndSql = entry.strip().split("\n----", 2)[0].split("\n", 2);
      if (headAndSql[0].startsWith("query") || headAndSql[0].equals("statement ok")) {
        Statement statement = Sql.bind(SourceText.of(headAndSql[1], headAndSql[1]), schema);
        schema = statement instanceof Statement.SchemaChange change ? change.after() : schema;
        queries += statement instanceof Statement.Select ? 1 : 0;
      }
    }
    assertThat(queries).isGreaterThan(700);
  }

  @Test
  void statsCebBinds() throws IOException {
    Schema schema = schema("stats-ceb");
    assertThat(Files.readAllLines(WORKLOADS.resolve("stats-ceb/joins.csv")).stream().skip(1))
        .isNotEmpty()
        .allSatisfy(line -> {
          String sql = line.substring(line.indexOf(',') + 1).replace("\"", "");
          assertThat(query(SourceText.of("joins.csv", sql), schema).outputs()).hasSize(1);
        });
  }

  @Test
  void lsqbBinds() throws IOException {
    Schema schema = Sql.define(read(WORKLOADS.resolve("lsqb/views.sql")), schema("lsqb"));
    assertThat(queries("lsqb"))
        .hasSize(9)
        .allSatisfy(sql -> assertThat(query(sql, schema).outputs()).hasSize(1));
  }

  @Test
  void jobStatisticsLoad() throws IOException {
    Statistics statistics =
        StatisticsFile.read(read(WORKLOADS.resolve("job/stats.json")), schema("job"));
    assertThat(statistics.tables()).hasSize(21);
    assertThat(statistics.tables().get("title").rows()).isEqualTo(2_528_312);
  }

  private static Schema schema(String workload) throws IOException {
    Schema schema = Schema.EMPTY;
    for (String name : List.of("schema.sql", "fkeys.sql", "constraints.sql")) {
      Path file = WORKLOADS.resolve(workload).resolve(name);
      schema = Files.exists(file) ? Sql.define(read(file), schema) : schema;
    }
    return schema;
  }

  private static List<SourceText> queries(String workload) throws IOException {
    List<SourceText> queries = new ArrayList<>();
    try (Stream<Path> files = Files.walk(WORKLOADS.resolve(workload))) {
      for (Path file :
          files.filter(path -> path.toString().matches(".*queries(.+)?\\.sql")).toList()) {
        queries.addAll(Script.split(read(file)));
      }
    }
    return queries;
  }

  private static SourceText read(Path file) throws IOException {
    return SourceText.of(file.toString(), Files.readString(file));
  }
}
