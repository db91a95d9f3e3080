package dev.iguazu.benchmarks;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.util.List;

/**
 * Times each kind of work that the default cost model prices, as the difference between two
 * queries.
 */
final class CalibrationSection {
  private static final int ROWS = 1 << 22;
  private static final int ROUNDS = 9;
  private static final List<Integer> BUILD_SIZES =
      List.of(1 << 14, 1 << 16, 1 << 18, 1 << 20, ROWS);

  /**
   * Scatters the numbers below a power of two, so that neighbouring rows do not share cache lines.
   */
  private static final String SCATTERED = "(i::bigint * 2654435761 %% %d)";

  private final Session session;
  private final Markdown out = new Markdown();

  private CalibrationSection(Session session) {
    this.session = session;
  }

  static Markdown run() {
    try (Engine engine =
        new Engine(Runtime.getRuntime().availableProcessors(), Driver.INLINE, null)) {
      CalibrationSection section = new CalibrationSection(engine.newSession(Catalog.EMPTY));
      section.joins("dense", 1);
      section.joins("sparse", 1009);
      section.others();
      return section.out;
    }
  }

  private void joins(String keys, int spacing) {
    out.table("ns for a row, with " + keys + " keys; rows held", "stored", "probed", "passed on");
    create("single", 1, "0");
    for (int size : BUILD_SIZES) {
      create("held", size, SCATTERED.formatted(size) + " * " + spacing);
      create("streamed", ROWS, SCATTERED.formatted(size) + " * " + spacing);
      String join =
          "/*+ Leading((s h)) HashJoin(s h) */ SELECT %s FROM streamed s JOIN held h ON s.k = h.k";
      double built = nanos(join.formatted("count(*)").replace("streamed", "single"));
      double probed = nanos(join.formatted("count(*)"));
      double read = nanos(join.formatted("sum(s.v), sum(h.v)"));
      out.row(
          Markdown.count(size),
          Markdown.number(built / size),
          Markdown.number((probed - built) / ROWS),
          Markdown.number((read - probed) / ROWS));
    }
  }

  private void others() {
    out.table("ns for a row", "");
    out.row(
        "a condition", Markdown.number(nanos("SELECT count(*) FROM streamed WHERE k < v") / ROWS));
    out.row(
        "sorting, for each of its 22 comparisons",
        Markdown.number(nanos("SELECT k FROM streamed ORDER BY k") / ROWS / 22));
    for (int groups : BUILD_SIZES) {
      create("held", ROWS, SCATTERED.formatted(groups) + " * 1009");
      out.row(
          "grouping into " + Markdown.count(groups),
          Markdown.number(
              nanos("SELECT max(n) FROM (SELECT sum(v) AS n FROM held GROUP BY k) g") / ROWS));
    }
  }

  private void create(String table, int rows, String key) {
    session.run(
        SourceText.of(
            "table",
            "CREATE OR REPLACE TABLE %s AS SELECT %s AS k, i AS v FROM generate_series(0, %d) s(i)"
                .formatted(table, key, rows - 1)),
        SearchOptions.DEFAULT);
  }

  private double nanos(String sql) {
    return 1e6
        * LeastTimes.toExecute(session, sql, SearchOptions.DEFAULT.withoutRefinements(), ROUNDS);
  }
}
