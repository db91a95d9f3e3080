package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.xforms.RuleCatalogue;
import dev.iguazu.xforms.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IguazuTest {

  @TempDir Path folder;
  private String data;

  @BeforeEach
  void writeData() throws IOException {
    data = Files.createDirectory(folder.resolve("data")).toString();
    write("data/Pets.csv", "Id,name,born\n1,\"Rex, Jr\",2020-01-02\n2,\"\",\n");
    write("data/broken.csv", "a,b\n1\n");
  }

  @Test
  void runsOnAFileWithoutASchemaInEachFormat() {
    String sql = "SELECT * FROM pets ORDER BY id";

    assertThat(run("run", "--data", data, "--format", "csv", "-c", sql))
        .isEqualTo(new Ran(0, "Id,name,born\n1,\"Rex, Jr\",2020-01-02\n2,\"\",\n", ""));
    assertThat(run("run", "--data", data, "--format", "json", "-c", sql).out())
        .startsWith(
            "{\"query\":\"command\",\"columns\":[\"Id\",\"name\",\"born\"],"
                + "\"rows\":[[1,\"Rex, Jr\",\"2020-01-02\"],[2,\"\",null]],\"planningMs\":");
    assertThat(run("run", "--data", data, "-c", sql).out())
        .contains(" 1 │ Rex, Jr │ 2020-01-02\n", "2 rows;");
  }

  @Test
  void aFailureLeavesTheOtherQueriesAloneAndInNaturalOrder() throws IOException {
    write("q/10.sql", "SELECT 10");
    write("q/2.sql", "CREATE TABLE t (a int);\nSELECT b FROM t;\nSELECT count(*) FROM t");

    Ran ran = run("run", "--format", "json", "--repeat", "2", folder.resolve("q").toString());

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("2.sql:2:8").hasLineCount(1);
    assertThat(ran.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).startsWith("{\"query\":\"2\",\"error\":"),
            line -> assertThat(line).startsWith("{\"query\":\"2:2\"").contains("[[0]]"),
            line -> assertThat(line).startsWith("{\"query\":\"10\"").contains("[[10]]"));
  }

  @Test
  void warnsOfStatisticsForATableThatIsNowhere() throws IOException {
    String stats =
        write("s.json", "{\"tables\": {\"pets\": {\"rows\": 1}, \"pest\": {\"rows\": 1}}}");

    Ran ran = run("optimize", "--data", data, "--stats", stats, "-c", "SELECT * FROM pets");

    assertThat(ran.status()).isZero();
    assertThat(ran.err())
        .isEqualToIgnoringNewLines("warning: the statistics name tables that do not exist: pest");
  }

  @Test
  void rowsStreamPastTheMemoryLimit() {
    Ran ran =
        run(
            "run",
            "--format",
            "csv",
            "--memory-limit",
            "1m",
            "-c",
            "SELECT i FROM generate_series(1, 500000) s(i)");
    assertThat(ran.status()).isZero();
    assertThat(ran.out()).startsWith("i\n1\n").endsWith("\n499999\n500000\n").hasLineCount(500_001);
  }

  @Test
  void aFailureAfterRowsHaveGoneOutMarksThemIncomplete() {
    String sql = "SELECT i, 1 / (i - %d) FROM generate_series(1, %1$d) s(i)";
    Ran late = run("run", "--threads", "1", "--format", "json", "-c", sql.formatted(500_000));
    assertThat(late.status()).isOne();
    assertThat(late.out().lines())
        .satisfiesExactly(
            line -> assertThat(line).endsWith("]],\"incomplete\":true}"),
            line -> assertThat(line).contains("\"error\":\"division by zero"));
    assertThat(run("run", "--format", "csv", "-c", sql.formatted(5_000)).out()).isEmpty();
  }

  @Test
  void readsStandardInput() {
    assertThat(run("optimize").out()).startsWith("-- stdin\n").contains("Planned exactly");
  }

  @Test
  void aDeclaredTableNeedsItsFile() throws IOException {
    String schema = write("schema.sql", "CREATE TABLE owners (id int)");

    assertThat(run("run", "--schema", schema, "--data", data, "-c", "SELECT * FROM owners").err())
        .contains("table \"owners\" has no file");
  }

  @Test
  void outputNeverReplacesAnInputOrAnEarlierResult() throws IOException {
    String pets = write("a/Pets.sql", "SELECT 1 AS n");
    String one = write("a/same.sql", "SELECT 1 AS n");
    String two = write("b/same.sql", "SELECT 2 AS n");

    Ran ran = run("run", "--data", data, "--format", "csv", "--out", data, pets, one, two);

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("it is an input", "it is the result of an earlier query");
    assertThat(folder.resolve("data/Pets.csv")).content().contains("Rex");
    assertThat(folder.resolve("data/same.csv")).hasContent("n\n1");
  }

  @Test
  void givenCardinalitiesPriceThePlan() throws IOException {
    String counts = write("counts.csv", "query,relations,rows\r\ncommand,b a,77\r\n");
    String sql = "CREATE TABLE t (x int); SELECT 1 FROM t a, t b WHERE a.x = b.x";

    assertThat(
            run(
                    "optimize",
                    "--cardinalities",
                    counts,
                    "--cost-model",
                    "cout",
                    "--format",
                    "json",
                    "-c",
                    sql)
                .out())
        .startsWith("{\"query\":\"command\",\"cost\":77.0,\"exact\":true");
    assertThat(
            run(
                    "optimize",
                    "--cardinalities",
                    write("bad.csv", "query,relations,rows\nq,a,1.234\n"))
                .err())
        .contains("bad.csv:2", "not a row count");
  }

  @ParameterizedTest
  @CsvSource({
    "optimize --disable Nothing, no rule named",
    "optimize --threads 0, threads",
    "optimize --repeat 0, --repeat",
    "optimize missing.sql, no such file",
    "run --data missing, no such file",
    "optimize --format csv, --format",
    "generate tpch --scale 0 --out unused, scale"
  })
  void wrongUsageIsStatusTwo(String command, String message) {
    Ran ran = run(command.split(" ", -1));

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(message);
    assertThat(ran.out()).isEmpty();
  }

  @Test
  void showsTheSearchApartFromThePlan() {
    String sql =
        "CREATE TABLE t (a int, b int); SELECT x.a FROM t x LEFT JOIN t y ON x.a = y.a WHERE y.b > 0";

    Ran ran =
        run(
            "optimize",
            "--rule-stats",
            "--memo",
            "--show-rules",
            "--trace",
            "leftjointoinnerjoin",
            "--join-order",
            "transform-b2",
            "-c",
            sql);

    assertThat(ran.out()).contains("HashJoin on", "ImplementHashJoin]").doesNotContain("winner");
    assertThat(ran.err())
        .contains(
            "LeftJoinToInnerJoin\n    JoinGraph input 2 LEFT on x.a = y.a where y.b > 0\n",
            "{x y}: ",
            "winner in any order: HashJoin",
            "memo: 3 groups")
        .containsPattern("transform +CommuteJoin +1 +1 +1 ");
  }

  @Test
  void listsEveryRule() {
    assertThat(run("rules").out())
        .contains(RuleCatalogue.STANDARD.rules().stream().map(Rule::name).toList());
  }

  @Test
  void theDemoPlansTwentyTablesExactlyOnTheActors() {
    Ran ran = run("demo");

    assertThat(ran.status()).isZero();
    assertThat(ran.out())
        .contains("Planned exactly", "jobs: 0 inline", "on actors", "rows; planned in");
    assertThat(ran.out().lines().filter(line -> line.contains("TableScan"))).hasSize(20);
  }

  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text).toString();
  }
}
