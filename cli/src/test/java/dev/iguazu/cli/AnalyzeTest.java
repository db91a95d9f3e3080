package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalyzeTest {
  private static final String QUERY =
      "SELECT 1 FROM pets a JOIN pets b ON a.owner = b.id WHERE a.name LIKE '%\"1%' AND b.born > '2020-03-01' AND a.kilos < 3.5 AND a.speed <> 2 AND b.tame";

  @TempDir Path folder;
  private String data;
  private Path file;

  @BeforeEach
  void writeData() throws IOException {
    StringBuilder csv = new StringBuilder("id,owner,name,born,kilos,speed,tame\n");
    for (int i = 1; i <= 5000; i++) {
      csv.append(
          "%d,%s,\"Zoë \"\"%d\\\",%s,%d.25,%de0,%b\n"
              .formatted(
                  i,
                  i % 9 == 0 ? "" : 5000 / i,
                  i % 700,
                  LocalDate.of(2020, 1, 1).plusDays(i % 400),
                  i % 7,
                  i % 5,
                  i % 3 > 0));
    }
    data = Files.createDirectory(folder.resolve("data")).toString();
    Files.writeString(Path.of(data, "pets.csv"), csv);
    file = folder.resolve("stats.json");
  }

  @Test
  void theFileGivesThePlanThatTheDataGives() throws IOException {
    Path schema =
        Files.writeString(
            folder.resolve("schema.sql"),
            "CREATE TABLE pets (id int PRIMARY KEY, owner int, name text, born date, kilos decimal(5,2), speed float8, tame boolean)");
    Ran ran =
        run("analyze", "--data", data, "--schema", schema.toString(), "--out", file.toString());

    assertThat(ran.status()).isZero();
    assertThat(ran.err()).contains("holds values");
    assertThat(plan("--schema", schema.toString(), "--stats", file.toString()))
        .isEqualTo(plan("--schema", schema.toString(), "--data", data))
        .isNotEqualTo(plan("--schema", schema.toString()));
  }

  @Test
  void theFileIsTheSameOnAnyNumberOfThreads() throws IOException {
    run("analyze", "--data", data, "--out", file.toString(), "--threads", "1");
    String first = Files.readString(file);
    run("analyze", "--data", data, "--out", file.toString(), "--threads", "4");

    assertThat(file).content(UTF_8).isEqualTo(first).contains("Zoë");
  }

  @Test
  void canLeaveOutEveryValue() throws IOException {
    run("analyze", "--data", data, "--out", file.toString(), "--no-values");

    assertThat(
            Pattern.compile("\"(\\w+)\":[^{]")
                .matcher(Files.readString(file))
                .results()
                .map(key -> key.group(1)))
        .containsOnly("version", "rows", "distinct", "nullFraction", "sortedness");
  }

  @Test
  void aFailureLeavesTheOldFile() throws IOException {
    Files.writeString(file, "old");
    Files.writeString(Path.of(data, "ragged.csv"), "a,b\n1\n");
    Ran ran = run("analyze", "--data", data, "--out", file.toString());

    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).contains("ragged.csv");
    assertThat(file).hasContent("old");
  }

  @Test
  void refusesToReplaceAnInput() {
    Ran ran = run("analyze", "--data", data, "--out", Path.of(data, "pets.csv").toString());

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains("it is an input");
  }

  private static String plan(String... options) {
    Ran ran =
        run(
            Stream.concat(Stream.of("optimize", "-c", QUERY), Stream.of(options))
                .toArray(String[]::new));
    assertThat(ran.err()).isEmpty();
    return ran.out().substring(0, ran.out().indexOf("Planned"));
  }
}
