package dev.iguazu.stress.corpus;

import dev.iguazu.engine.Engine;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.Workloads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** DuckDB's own tests, as far as they are written in Iguazu's SQL. */
class PeerTest {
  @Test
  void noRecordGetsAWrongAnswer() throws IOException {
    Path folder = Workloads.path("peer-tests/duckdb");
    Corpus corpus = new Corpus("peer-tests");
    try (Engine engine = new Engine(2, Driver.ADAPTIVE, null)) {
      corpus.forEachFile(
          folder,
          Boolean.getBoolean("iguazu.corpus.slow") ? ".*\\.test(_slow)?" : ".*\\.test",
          file ->
              () -> {
                try (PeerRun run = new PeerRun(engine.newSession(Catalog.EMPTY), corpus)) {
                  for (LogicFile.Case each : LogicFile.parse(Files.readString(file))) {
                    String place = folder.relativize(file) + ":" + each.line();
                    run.take(DuckDbDialect.translate(each, place), place);
                  }
                }
              });
    }
    corpus.finish();
  }
}
