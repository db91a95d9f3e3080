package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunAnalyzeTest {
  private static final String TABLES =
      "CREATE TABLE t AS SELECT i AS k, i % 10 AS j FROM generate_series(1, 100000) s(i)";
  private static final String JOIN =
      "SELECT count(*) FROM t a JOIN t b ON a.k = b.k WHERE a.j = 3 AND a.k + b.k < 2000";

  @TempDir Path folder;

  @Test
  void showsActualRowsAndMarksTheWorstEstimate() {
    Ran ran = run("run", "--analyze", "-c", TABLES, "-c", JOIN);

    assertThat(ran.err()).isEmpty();
    assertThat(ran.out())
        .containsPattern("estimated +actual +ms  operator")
        .containsPattern(" 10,000 +\\S+ .*TableScan t a")
        .containsPattern(" 100 +\\S+ .*HashJoin.*worst estimate: \\S+ times too high")
        .containsOnlyOnce("worst");
    assertThat(run("run", "--analyze", "--format", "json", "-c", TABLES, "-c", JOIN).out())
        .containsPattern("\"actual\":\\{\"rows\":100,[^}]*\"worst\":true");
    assertThat(run("run", "-c", TABLES, "-c", "EXPLAIN ANALYZE " + JOIN).out())
        .contains("worst estimate");
  }

  @Test
  void savedRowsMakeTheNextEstimatesTrue() {
    String file = folder.resolve("rows.csv").toString();
    run("run", "--save-cardinalities", file, "-c", TABLES, "-c", JOIN);
    Ran next =
        run("run", "--cardinalities", file, "--save-cardinalities", file, "-c", TABLES, "-c", JOIN);

    assertThat(Path.of(file))
        .hasContent("query,relations,rows\ncommand,a,10000\ncommand,a b,100\ncommand,b,100000\n");
    assertThat(next.out()).contains("HashJoin").doesNotContain("worst");
  }

  @Test
  void rowsThatWereCutShortAreNotSaved() {
    Path file = folder.resolve("rows.csv");
    Ran ran =
        run(
            "run",
            "--save-cardinalities",
            file.toString(),
            "-c",
            TABLES,
            "-c",
            "SELECT k FROM t LIMIT 1",
            "-c",
            "WITH RECURSIVE r (n) AS (SELECT 1 UNION ALL SELECT k + 1 FROM r JOIN t ON k = n WHERE n < 5) SELECT * FROM r");

    assertThat(ran.out()).containsPattern("\\([\\d,]+\\) .*TableScan");
    assertThat(file).hasContent("query,relations,rows\n");
  }

  @Test
  void warnsOfAHintThatIsNotFollowed() {
    assertThat(run("run", "-c", TABLES, "-c", "/*+ Leading(a z) */ " + JOIN).err())
        .isEqualToIgnoringNewLines(
            "warning: command: the hint Leading(a z) was not followed: the plan has no table called z");
  }

  @Test
  void aFilterAboveAnOuterJoinCountsAsPartOfIt() {
    Path file = folder.resolve("rows.csv");
    run(
        "run",
        "--save-cardinalities",
        file.toString(),
        "-c",
        TABLES,
        "-c",
        "SELECT * FROM t a LEFT JOIN t b ON a.k = b.k WHERE coalesce(b.k, 0) = 1");

    assertThat(file).content().contains("command,a b,1\n");
  }

  @Test
  void savingLosesNeitherEarlierCountsNorAnotherFile() throws IOException {
    String counts = "query,relations,rows\ncommand,a,5\nother,b,6\n";
    Path file = Files.writeString(folder.resolve("rows.csv"), counts);
    Path notes = Files.writeString(folder.resolve("notes.txt"), "notes");

    assertThat(run("run", "--save-cardinalities", file.toString(), "-c", "SELEC 1").status())
        .isEqualTo(1);
    assertThat(run("run", "--save-cardinalities", notes.toString(), "-c", "SELECT 1").status())
        .isEqualTo(2);
    assertThat(
            run(
                    "run",
                    "--out",
                    folder.toString(),
                    "--save-cardinalities",
                    folder.resolve("command.txt").toString(),
                    "-c",
                    "SELECT 1")
                .err())
        .contains("cannot write");
    assertThat(file).hasContent(counts);
    assertThat(notes).hasContent("notes");
  }
}
