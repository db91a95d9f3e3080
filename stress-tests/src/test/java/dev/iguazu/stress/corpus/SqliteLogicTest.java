package dev.iguazu.stress.corpus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.stress.Workloads;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;

/** SQLite's select1 to select5, of which every record must pass. */
class SqliteLogicTest {
  @Test
  void everyRecordPasses() throws IOException {
    Corpus corpus = new Corpus("sqllogictest");
    try (Engine engine = new Engine(2, Driver.ADAPTIVE, null)) {
      corpus.forEachFile(
          Workloads.path("sqllogictest"),
          ".*\\.test",
          file -> () -> run(file, engine.newSession(Catalog.EMPTY), corpus));
    }
    corpus.finish();
  }

  private static void run(Path file, Session session, Corpus corpus) throws IOException {
    for (LogicFile.Case each : LogicFile.parse(Files.readString(file))) {
      String place = file.getFileName() + ":" + each.line();
      try {
        if (each.excuse().isEmpty()) {
          check(each, session);
          corpus.pass();
        } else {
          corpus.skip(place, each.excuse());
        }
      } catch (RuntimeException | AssertionError | StackOverflowError failure) {
        corpus.fail(place, failure);
      }
    }
  }

  private static void check(LogicFile.Case each, Session session) {
    if (each.header().contains("error")) {
      assertThatThrownBy(() -> Rows.of(session, each.sql())).isInstanceOf(IguazuException.class);
    } else {
      LogicResults.difference(each, Rows.of(session, each.sql())).ifPresent(Assertions::fail);
    }
  }
}
