package dev.iguazu.stress.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.algebra.type.Interval;
import dev.iguazu.engine.QueryResult;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.parser.Parser;
import dev.iguazu.sql.syntax.QuerySyntax;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The one comparison of results with an oracle's. */
public final class Rows {
  /** For doubles, and for quotients that each side rounds in its own way. */
  private static final double TOLERANCE = 1e-9;

  private static final int ROUNDED_SCALE = 16;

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
    Iterator<List<Object>> rest = all.stream().sorted(Rows::compare).iterator();
    for (List<Object> row : some.stream().sorted(Rows::compare).toList()) {
      do {
        if (!rest.hasNext()) {
          return false;
        }
      } while (compare(rest.next(), row) != 0);
    }
    return true;
  }

  /** Checks that two results have the same rows, and if {@code ordered}, in the same order. */
  public static void assertSame(
      String what, List<List<Object>> actual, List<List<Object>> expected, boolean ordered) {
    assertThat(difference(actual, expected, ordered)).as("the difference in %s", what).isEmpty();
  }

  /** Describes the first difference between two results, if there is one. */
  public static Optional<String> difference(
      List<List<Object>> actual, List<List<Object>> expected, boolean ordered) {
    if (actual.size() != expected.size()) {
      return Optional.of("there are %d rows, not %d".formatted(actual.size(), expected.size()));
    }
    List<List<Object>> ours = ordered ? actual : actual.stream().sorted(Rows::compare).toList();
    List<List<Object>> theirs =
        ordered ? expected : expected.stream().sorted(Rows::compare).toList();
    for (int i = 0; i < ours.size(); i++) {
      if (compare(ours.get(i), theirs.get(i)) != 0) {
        return Optional.of("row %d is %s, not %s".formatted(i, ours.get(i), theirs.get(i)));
      }
    }
    return Optional.empty();
  }

  private static int compare(List<Object> a, List<Object> b) {
    int order = Integer.compare(a.size(), b.size());
    for (int i = 0; order == 0 && i < a.size(); i++) {
      order = compareValues(a.get(i), b.get(i));
    }
    return order;
  }

  private static int compareValues(Object a, Object b) {
    if (a == null || b == null) {
      return Boolean.compare(a == null, b == null);
    }
    if (!(a instanceof Number x && b instanceof Number y)) {
      // The two may type a value differently, as they do a date plus an interval.
      return a.getClass() == b.getClass() && a instanceof Comparable
          ? Values.compare(a, b)
          : text(a).compareTo(text(b));
    }
    if (!isRounded(x) && !isRounded(y)) {
      return new BigDecimal(x.toString()).compareTo(new BigDecimal(y.toString()));
    }
    double gap = Math.abs(x.doubleValue() - y.doubleValue());
    return gap <= TOLERANCE * Math.min(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()))
        ? 0
        : Values.compare(x.doubleValue(), y.doubleValue());
  }

  private static String text(Object value) {
    return value instanceof LocalDate day
        ? day.atStartOfDay().toString()
        : value instanceof Interval ? Values.format(value) : value.toString();
  }

  private static boolean isRounded(Number number) {
    return number instanceof Double
        || (number instanceof BigDecimal decimal && decimal.scale() >= ROUNDED_SCALE);
  }
}
