package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.stress.oracle.PostgreSql;
import dev.iguazu.stress.oracle.WithPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresTest {
  @RegisterExtension static final WithPostgres POSTGRES = new WithPostgres();

  private static final String JOIN =
      "SELECT name, count(*) FROM pet JOIN owner o ON o.id = owner_id WHERE o.id < 4 GROUP BY name";

  @TempDir Path folder;

  private static String url() {
    return POSTGRES.server().url();
  }

  @BeforeAll
  static void define() throws SQLException {
    try (PostgreSql session = new PostgreSql(url())) {
      session.execute(
          """
          CREATE TABLE owner AS SELECT i AS id, 'n' || i AS name FROM generate_series(1, 100) i;
          CREATE TABLE pet AS SELECT i % 100 AS owner_id FROM generate_series(1, 5000) i;
          CREATE TABLE fresh (id int);
          ANALYZE owner, pet
          """);
    }
  }

  @Test
  void optimizeWritesAScriptThatTheServerRuns() throws SQLException {
    Ran ran = run("optimize", "--jdbc", url(), "--format", "sql", "-c", JOIN);

    assertThat(ran.err()).isEmpty();
    try (PostgreSql session = new PostgreSql(url())) {
      session.execute(ran.out().replace("\nSELECT", "\nCREATE TEMP TABLE result AS SELECT"));
      assertThat(session.query("TABLE result"))
          .containsExactlyInAnyOrderElementsOf(session.query(JOIN))
          .hasSize(3);
    }
  }

  @Test
  void analyzeWritesStatisticsThatGiveTheSamePlan() throws IOException {
    String file = folder.resolve("stats.json").toString();
    Path schema =
        Files.writeString(
            folder.resolve("schema.sql"),
            "CREATE TABLE owner (id int, name text); CREATE TABLE pet (owner_id int); CREATE TABLE fresh (id int)");

    assertThat(run("analyze", "--jdbc", url(), "--out", file).err())
        .contains("run ANALYZE on: fresh", "3 tables");
    assertThat(
            run(
                    "optimize",
                    "--schema",
                    schema.toString(),
                    "--stats",
                    file,
                    "--target",
                    "postgres",
                    "-c",
                    JOIN)
                .out()
                .split("Planned", 2)[0])
        .isEqualTo(run("optimize", "--jdbc", url(), "-c", JOIN).out().split("Planned", 2)[0])
        .contains("5,000");
  }

  @Test
  void compareReportsOnEachQueryAndChangesNothing() {
    Ran ran =
        run(
            "compare",
            "--jdbc",
            url(),
            "-c",
            JOIN,
            "-c",
            "DELETE FROM pet",
            "-c",
            "SELECT nothing",
            "-c",
            "SELECT * FROM pet");

    assertThat(ran.out())
        .contains("original ", "rewritten ", "the same 3 rows", "the same 5,000 rows", "fast");
    assertThat(ran.err()).contains("nothing");
    assertThat(ran.status()).isEqualTo(1);
  }

  @Test
  void thePasswordMayComeFromThePasswordFile() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("pgpass"), "127.0.0.1:*:*:tester:" + POSTGRES.server().password());
    System.setProperty("org.postgresql.pgpassfile", file.toString());
    try {
      assertThat(
              run("optimize", "--jdbc", POSTGRES.server().urlWithoutPassword(), "-c", JOIN)
                  .status())
          .isZero();
    } finally {
      System.clearProperty("org.postgresql.pgpassfile");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--jdbc=jdbc:postgresql://HOST/postgres?user=tester&password=hunter2",
        "--jdbc=postgresql://tester:hunter2@HOST/postgres",
        "--jdbc=postgresql://tester:hunter2%zz@HOST/postgres",
        "--jdbc=postgresql://tester:hun?ter2@HOST/postgres",
        "--jdbc=jdbc:postgresql://HOST/postgres?user=tester&password=hun&ter2",
        "--jdbc=host=HOST password=hunter2",
        "--jbdc=jdbc:postgresql://HOST/postgres?password=hunter2",
        "postgresql://tester:hunter2@HOST/postgres"
      })
  void noMessageShowsAPassword(String argument) {
    Ran ran = run("optimize", argument.replace("HOST", url().split("/", -1)[2]), "-c", "SELECT 1");

    assertThat(ran.status()).isNotZero();
    assertThat(ran.out() + ran.err()).isNotBlank().doesNotContain("ter2", "hun");
  }
}
