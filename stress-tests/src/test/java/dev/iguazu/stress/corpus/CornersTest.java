package dev.iguazu.stress.corpus;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Hand-written queries that combine constructs, checked against DuckDB. */
class CornersTest {
  @Test
  void everyQueryGivesDuckDbsRows() throws IOException, SQLException {
    Corpus corpus = new Corpus("corners");
    try (Engine engine = new Engine(2, Driver.ADAPTIVE, null);
        DuckDb oracle = new DuckDb();
        InputStream script = CornersTest.class.getResourceAsStream("corners.sql")) {
      Session session = engine.newSession(Catalog.EMPTY);
      String text = new String(script.readAllBytes(), StandardCharsets.UTF_8);
      for (SourceText statement : Script.split(SourceText.of("corners.sql", text))) {
        try {
          Optional<List<List<Object>>> rows =
              Rows.of(session.run(statement, SearchOptions.DEFAULT));
          if (rows.isPresent()) {
            Rows.assertAnswers(statement.text(), rows.get(), oracle);
          } else {
            oracle.execute(statement.text());
          }
          corpus.pass();
        } catch (RuntimeException | AssertionError | SQLException failure) {
          corpus.fail(statement.text().strip(), failure);
        }
      }
    }
    corpus.finish();
  }
}
