package dev.iguazu.benchmarks;

import dev.iguazu.algebra.Lists;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import java.util.List;
import java.util.Set;

/**
 * Times each kind of work that the default cost model prices, as the difference between two
 * queries.
 */
final class CalibrationSection {
  private static final int ROWS = 1 << 22;
  private static final int ROUNDS = 9;
  private static final int SHORT_ROUNDS = 5_000;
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
      section.refinements();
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

  private void refinements() {
    out.table("ns, in a refinement", "");
    create("held", ROWS / 2, SCATTERED.formatted(ROWS / 2) + " * 1009");
    create("streamed", ROWS, SCATTERED.formatted(ROWS / 2) + " * 1009");
    create("ring", ROWS / 4, "(i + 1) % " + ROWS / 4);
    create("small", 4096, "i");
    session.run(
        SourceText.of("index", "CREATE INDEX by_key ON streamed (k)"), SearchOptions.DEFAULT);
    String join = "SELECT sum(s.v), sum(h.v) FROM streamed s JOIN held h ON s.k = h.k";
    out.row(
        "a partitioned join, for each row of its inputs",
        Markdown.number(nanosWith("PartitionHashJoin", join) / (1.5 * ROWS)));
    out.row("the same join without partitions", Markdown.number(nanos(join) / (1.5 * ROWS)));
    double seek = nanosWith("ImplementIndexScan", "SELECT v FROM streamed WHERE k = 1009");
    out.row(
        "finding a range of an index",
        Markdown.number(seek - nanos("SELECT v FROM single WHERE k = 0")));
    String range = "SELECT sum(v) FROM streamed WHERE k < " + 1009 * (ROWS / 128);
    out.row(
        "fetching a row through an index",
        Markdown.number((nanosWith("ImplementIndexScan", range) - seek) / (ROWS / 64.0)));
    String triangles =
        "SELECT count(*) FROM ring a, ring b, ring c WHERE a.k = b.v AND b.k = c.v AND c.k = a.v";
    out.row(
        "a multiway join, for each row of its inputs",
        Markdown.number(nanosWith("ImplementMultiwayJoin", triangles) / (0.75 * ROWS)));
    String small = "SELECT count(*) FROM small a JOIN small b ON a.k = b.v";
    out.row(
        "trying filters on a scan of 4,096 rows",
        Markdown.number((nanosWith("TransferPredicates", small) - nanos(small)) / 2));
  }

  /** Times a query under one refinement, which must be chosen. */
  private double nanosWith(String rule, String sql) {
    Set<String> others = SearchOptions.DEFAULT.withoutRefinements().rules().disabledNames();
    others.remove(rule);
    SearchOptions options = SearchOptions.DEFAULT.withDisabledRules(others);
    Plan plan = ((Response.Answer) session.prepare(SourceText.of("query", sql), options)).plan();
    if (!Lists.any(plan.root().nodes(), node -> node.madeBy().contains(rule))) {
      throw new IllegalStateException(rule + " has no part in\n" + plan.explain());
    }
    return nanos(sql, options);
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
    return nanos(sql, SearchOptions.DEFAULT.withoutRefinements());
  }

  /** A short query is run for longer, so that the compiler gets to its code. */
  private double nanos(String sql, SearchOptions options) {
    double millis = LeastTimes.toExecute(session, sql, options, ROUNDS);
    return 1e6 * (millis > 1 ? millis : LeastTimes.toExecute(session, sql, options, SHORT_ROUNDS));
  }
}
