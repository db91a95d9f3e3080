package dev.iguazu.stress.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.function.Values;
import dev.iguazu.engine.QueryResult;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** The one comparison of results with an oracle's. */
public final class Rows {
  /** For doubles, and for quotients that each side rounds in its own way. */
  private static final double TOLERANCE = 1e-9;

  private static final int ROUNDED_SCALE = 16;

  private Rows() {}

  /** Plans and runs a query. */
  public static List<List<Object>> of(Session session, String sql, SearchOptions options) {
    QueryResult result =
        session.execute(session.prepare(SourceText.of("query", sql), options).orElseThrow());
    return IntStream.range(0, result.rows().rowCount()).mapToObj(result::row).toList();
  }

  /** Checks that two results have the same rows, and if {@code ordered}, in the same order. */
  public static void assertSame(
      String what, List<List<Object>> actual, List<List<Object>> expected, boolean ordered) {
    assertThat(actual.size()).as("the number of rows of %s", what).isEqualTo(expected.size());
    List<List<Object>> ours = ordered ? actual : actual.stream().sorted(Rows::compare).toList();
    List<List<Object>> theirs =
        ordered ? expected : expected.stream().sorted(Rows::compare).toList();
    for (int i = 0; i < ours.size(); i++) {
      if (compare(ours.get(i), theirs.get(i)) != 0) {
        throw new AssertionError(
            "row %d of %s is %s, not %s".formatted(i, what, ours.get(i), theirs.get(i)));
      }
    }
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
      return Values.compare(a, b);
    }
    if (!isRounded(x) && !isRounded(y)) {
      return new BigDecimal(x.toString()).compareTo(new BigDecimal(y.toString()));
    }
    double gap = Math.abs(x.doubleValue() - y.doubleValue());
    return gap <= TOLERANCE * Math.min(Math.abs(x.doubleValue()), Math.abs(y.doubleValue()))
        ? 0
        : Values.compare(x.doubleValue(), y.doubleValue());
  }

  private static boolean isRounded(Number number) {
    return number instanceof Double
        || (number instanceof BigDecimal decimal && decimal.scale() >= ROUNDED_SCALE);
  }
}
