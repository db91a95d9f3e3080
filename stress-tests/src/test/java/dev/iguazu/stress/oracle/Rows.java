package dev.iguazu.stress.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.function.RowComparison;
import dev.iguazu.engine.QueryResult;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The one comparison of results with an oracle's. */
public final class Rows {

  private Rows() {}

  public static List<List<Object>> of(Session session, String sql) {
    return of(session, sql, SearchOptions.DEFAULT);
  }

  /** Runs a statement. One that is no query gives no rows. */
  public static List<List<Object>> of(Session session, String sql, SearchOptions options) {
    return of(session.run(SourceText.of("query", sql), options)).orElse(List.of());
  }

  /** Returns the rows of a statement that has been run, if it is a query. */
  public static Optional<List<List<Object>>> of(Response response) {
    return response instanceof Response.Answer(var _, QueryResult result)
        ? Optional.of(IntStream.range(0, result.rows().rowCount()).mapToObj(result::row).toList())
        : Optional.empty();
  }

  /** Checks rows against the oracle's, allowing any choice that ORDER BY and LIMIT leave open. */
  public static void assertAnswers(String sql, List<List<Object>> actual, DuckDb oracle)
      throws SQLException {
    QuerySyntax query = (QuerySyntax) Parser.parse(sql, SourceText.of("query", sql).start());
    boolean ordered = !query.order().isEmpty();
    List<List<Object>> expected = oracle.query(sql);
    try {
      assertSame("the result", actual, expected, ordered);
    } catch (AssertionError difference) {
      if (actual.size() != expected.size()
          || !isChoiceAmong(
              Ties.groups(sql, ordered, expected.getFirst().size(), oracle),
              Ties.offset(sql),
              actual)) {
        throw difference;
      }
    }
  }

  private static boolean isChoiceAmong(
      List<List<List<Object>>> groups, int offset, List<List<Object>> rows) {
    int start = -offset;
    for (List<List<Object>> group : groups) {
      int end = start + group.size();
      if (!contains(
          group,
          rows.subList(Math.clamp(start, 0, rows.size()), Math.clamp(end, 0, rows.size())))) {
        return false;
      }
      start = end;
    }
    return start >= rows.size();
  }

  private static boolean contains(List<List<Object>> all, List<List<Object>> some) {
    Iterator<List<Object>> rest = all.stream().sorted(RowComparison::compare).iterator();
    for (List<Object> row : some.stream().sorted(RowComparison::compare).toList()) {
      do {
        if (!rest.hasNext()) {
          return false;
        }
      } while (RowComparison.compare(rest.next(), row) != 0);
    }
    return true;
  }

  /** Checks that two results have the same rows, and if {@code ordered}, in the same order. */
  public static void assertSame(
      String what, List<List<Object>> actual, List<List<Object>> expected, boolean ordered) {
    assertThat(RowComparison.difference(actual, expected, ordered))
        .as("the difference in %s", what)
        .isEmpty();
  }
}
