package dev.iguazu.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanStoreTest {
  @TempDir Path folder;

  private Ran optimize(String ddl) {
    return Ran.run(
        "optimize",
        "--format=json",
        "--plan-store",
        folder.resolve("plans").toString(),
        "-c",
        ddl + "; SELECT x FROM a; SELECT x FROM b");
  }

  @Test
  void aLaterBatchPlansOnlyWhatChanged() {
    assertThat(optimize("CREATE TABLE a (x int); CREATE TABLE b (x int)").out())
        .hasLineCount(2)
        .doesNotContain("\"from\"");
    Ran later = optimize("CREATE TABLE a (x int); CREATE TABLE b (x text)");
    assertThat(later.out().lines().map(line -> line.contains("\"from\":\"store\"")))
        .containsExactly(true, false);
    assertThat(later.err()).isEmpty();
  }

  @Test
  void aStoredPlanRunsOnTheRowsOfToday() {
    for (int value : List.of(1, 1, 2)) {
      String script = "CREATE TABLE a AS SELECT " + value + " AS x; SELECT x + 1 AS y FROM a";
      assertThat(
              Ran.run(
                      "run",
                      "--format=csv",
                      "--plan-store",
                      folder.resolve("plans").toString(),
                      "-c",
                      script)
                  .out()
                  .lines())
          .containsExactly("y", Integer.toString(value + 1));
    }
  }

  @Test
  void anotherFileIsLeftAlone() throws IOException {
    Files.writeString(folder.resolve("plans"), "my notes");
    Ran ran = optimize("CREATE TABLE a (x int)");
    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains("is not a plan store");
    assertThat(folder.resolve("plans")).hasContent("my notes");
  }
}
