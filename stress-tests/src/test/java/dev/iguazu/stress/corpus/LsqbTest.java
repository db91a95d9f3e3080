package dev.iguazu.stress.corpus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.Workloads;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The subgraph queries of LSQB, whose counts are known. */
class LsqbTest {
  /** What DuckDB counts for q1 to q9, as none is published for this scale. */
  private static final List<Long> COUNTS_AT_0_003 =
      List.of(20608L, 281L, 0L, 3047L, 4973L, 33201L, 7188L, 2436L, 23669L);

  @Test
  void theExampleGivesThePublishedCounts() throws IOException {
    check(
        "sfexample",
        Workloads.records("lsqb/expected.csv", 3).stream()
            .filter(line -> line.getFirst().equals("example"))
            .map(line -> Long.valueOf(line.getLast()))
            .toList());
  }

  @Test
  void aLargerGraphGivesDuckDbsCounts() throws IOException {
    check("sf0.003", COUNTS_AT_0_003);
  }

  private static void check(String scale, List<Long> counts) throws IOException {
    Corpus corpus = new Corpus("lsqb-" + scale);
    try (Engine engine = new Engine(2, Driver.ADAPTIVE, null);
        Stream<Path> files = Files.list(Workloads.path("lsqb/data/" + scale))) {
      Session session =
          engine.newSession(
              Catalog.fromDdl(
                  Workloads.read("lsqb/schema.sql") + Workloads.read("lsqb/views.sql")));
      for (Path file : files.toList()) {
        Rows.of(session, insertion(file));
      }
      Rows.of(
          session,
          "INSERT INTO Person_knows_Person SELECT Person2Id, Person1Id FROM Person_knows_Person");
      corpus.forEachFile(
          Workloads.path("lsqb/queries"),
          "q\\d\\.sql",
          file ->
              () -> {
                long expected = counts.get(file.getFileName().toString().charAt(1) - '1');
                assertThat(Rows.of(session, Files.readString(file)))
                    .containsExactly(List.of(expected));
                corpus.pass();
              });
    }
    corpus.finish();
  }

  /** The files hold integers between bars, under headings that are not the schema's. */
  private static String insertion(Path file) throws IOException {
    String table = file.getFileName().toString().replace(".csv", "");
    return Files.readAllLines(file).stream()
        .skip(1)
        .map(line ->
            Stream.of(line.split("\\|", -1))
                .map(field -> field.isEmpty() ? "NULL" : field)
                .collect(Collectors.joining(", ", "(", ")")))
        .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES ", ""));
  }
}
