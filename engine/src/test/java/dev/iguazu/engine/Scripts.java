package dev.iguazu.engine;

import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Runs scripts for the tests. */
final class Scripts {
  private Scripts() {}

  /** Runs a script and returns the rows of its last statement. */
  static String run(Session session, String script) {
    String rows = "";
    for (SourceText statement : Script.split(SourceText.of("test", script))) {
      rows =
          session.run(statement, SearchOptions.DEFAULT)
                  instanceof Response.Answer(var _, QueryResult result)
              ? IntStream.range(0, result.rows().rowCount())
                  .mapToObj(row -> result.row(row).toString())
                  .collect(Collectors.joining())
              : "";
    }
    return rows;
  }
}
