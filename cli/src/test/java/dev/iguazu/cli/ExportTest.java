package dev.iguazu.cli;

import static dev.iguazu.cli.Ran.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.util.JsonFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest {
  private static final String SCRIPT =
      "CREATE TABLE t (a int, b text); SELECT b, min(b) AS least FROM t JOIN (VALUES (1), (2)) v(a) USING (a) GROUP BY b";

  @TempDir Path folder;

  @Test
  void substraitIsJsonOnAStreamAndBinaryInAFile() throws IOException {
    io.substrait.proto.Plan.Builder printed = io.substrait.proto.Plan.newBuilder();
    JsonFormat.parser()
        .merge(run("optimize", "--format", "substrait", "-c", SCRIPT).out(), printed);
    run("optimize", "--format", "substrait", "--out", folder.toString(), "-c", SCRIPT);

    assertThat(
            io.substrait.proto.Plan.parseFrom(
                Files.readAllBytes(folder.resolve("command.substrait"))))
        .isEqualTo(printed.build());
    assertThat(printed.getRelations(0).getRoot().getNamesList()).containsExactly("b", "least");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--format=substrait", "--format=sql --target=spark"})
  void deepPlansAndExpressionsAreWritten(String options) {
    String joins =
        IntStream.range(1, 400)
            .mapToObj(i -> " JOIN t t%d ON t%1$d.a = t%d.b".formatted(i, i - 1))
            .collect(Collectors.joining());
    String script =
        "CREATE TABLE t (a int, b int); SELECT t0.a FROM t t0"
            + joins
            + "; SELECT a"
            + " + b".repeat(450)
            + " FROM t";
    Ran ran =
        run(
            Stream.concat(
                    Stream.of("optimize", "--join-order=query", "-c", script),
                    Stream.of(options.split(" ")))
                .toArray(String[]::new));

    assertThat(ran.err()).isEmpty();
    assertThat(ran.status()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "optimize --format sql, needs --target",
    "optimize --target duckdb --nodes 3, --nodes is for --target spark",
    "optimize --target spark --nodes 0, at least 1",
    "optimize --target spark --format sql --pg-hint-plan, --pg-hint-plan needs",
    "run --target spark, only its own executor",
    "analyze --out stats.json, either --data or --jdbc"
  })
  void optionsThatDoNotGoTogetherAreWrongUsage(String arguments, String reason) {
    Ran ran = run(arguments.split(" "));

    assertThat(ran.status()).isEqualTo(2);
    assertThat(ran.err()).contains(reason);
  }
}
