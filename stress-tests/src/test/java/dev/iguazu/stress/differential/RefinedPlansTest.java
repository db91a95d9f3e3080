package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.executor.pipeline.Granularity;
import dev.iguazu.memo.RuleMask;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.xforms.RuleSet;
import dev.iguazu.xforms.rule.Phase;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The techniques for large joins keep DuckDB's rows. The tables are skewed, have NULLs, keys and
 * indexes, and are large enough for filters to be sampled, sent back and looked up in indexes.
 */
class RefinedPlansTest {
  private static final int QUERIES = Boolean.getBoolean("iguazu.long") ? 20_000 : 700;
  private static final List<Integer> TABLE_ROWS = List.of(30, 120, 300, 700);

  @SuppressWarnings("InlineFormatString")
  private static final String TABLE =
      """
      CREATE TABLE t%1$d (id int PRIMARY KEY, a int, b bigint, s text, w bigint, d decimal(24,2), f double precision, day date);
      INSERT INTO t%1$d SELECT %3$s,
        nullif(i * i %% %2$d %% 97, 5), CASE WHEN i %% 9 = 0 THEN 1 ELSE nullif(i * 7 %% 151, 3) END,
        CASE WHEN i %% 13 > 0 THEN 'text ' || (i * 11 %% 83) END, nullif(i %% 101, 7) * 40000000000000000,
        CASE WHEN i %% 17 > 0 THEN (i %% 89 - 30) * 1234567890123456789.25 END, nullif(i %% 71, 2) / 2, DATE '2020-01-01' + CAST(i / 5 AS int)
      FROM generate_series(0, %2$d - 1) n(i);
      CREATE INDEX first%1$d ON t%1$d (a, b);
      CREATE INDEX second%1$d ON t%1$d (%4$s)
      """;

  private static final List<String> FILTERS =
      List.of(
          "#.id < 20",
          "#.id IN (1, 4, 9, 200)",
          "#.a = 4",
          "#.a = 9 AND #.b > 60",
          "#.a BETWEEN 10 AND 30",
          "#.a >= 90",
          "#.b % 4 = 1",
          "#.a IS NULL OR #.a < 3",
          "#.a = 1 OR #.b = 8 OR #.id > 690",
          "#.b <= 20 AND #.a > 3",
          "#.b IS NOT NULL",
          "#.s LIKE '%t 1%'",
          "#.s = 'text 22'",
          "#.s > 'text 7'",
          "#.s IS NULL OR #.s IN ('text 0', 'text 11')",
          "#.d < 0",
          "#.f <= 3",
          "#.a < #.b",
          "#.day < DATE '2020-01-04'",
          "extract(day FROM #.day) = 2",
          "#.w > 3000000000000000000",
          "#.a > 5 AND #.a < 5");

  private static final List<String> AGGREGATES =
      List.of(
          "count(*)",
          "count(#.a)",
          "sum(#.a)",
          "sum(#.w)",
          "sum(#.d)",
          "avg(#.b)",
          "min(#.s)",
          "max(#.b)",
          "min(#.a)",
          "max(#.d)",
          "sum(#.a + #.id)",
          "max(#.id)");

  private final Random random = new Random(7);
  private final Set<String> used = new HashSet<>();
  private int inputs;

  @Test
  void everyTechniqueGivesTheSameRows() throws SQLException {
    try (Engine plain = new Engine(2, Driver.INLINE, null);
        Engine fine = new Engine(3, Driver.INLINE, null, new Granularity(16, 32), null);
        DuckDb oracle = new DuckDb()) {
      List<Session> sessions =
          List.of(plain.newSession(Catalog.EMPTY), fine.newSession(Catalog.EMPTY));
      fill(sessions, oracle);
      for (int query = 0; query < QUERIES; query++) {
        String sql = query();
        List<List<Object>> expected = oracle.query(sql);
        for (int route = 0; route < 4; route++) {
          SearchOptions options =
              route == 0
                  ? SearchOptions.DEFAULT
                  : SearchOptions.DEFAULT.withCostModel(new KeenOnRefinements(random.nextLong()));
          Response response = sessions.get(route % 2).run(SourceText.of("query", sql), options);
          Plan plan = ((Response.Answer) response).plan();
          plan.root().nodes().forEach(node -> used.addAll(node.madeBy()));
          Rows.assertSame(
              sql + "\n" + plan.explain(),
              Rows.of(response).orElseThrow(),
              expected,
              sql.endsWith("OFFSET 1"));
        }
      }
    }
    // No table here has partitions, which PartitionedFoldersTest sees to.
    RuleSet rules = SearchOptions.DEFAULT.rules();
    RuleMask refinements =
        rules.maskOf(rule -> rule.phase() == Phase.REFINE && !rule.family().equals("partition"));
    assertThat(used).containsAll(rules.namesOf(refinements));
  }

  /** The filter of u passes too much of l to be applied there, but would thin r out. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT l.k, 100 / count(r.v) AS z FROM l LEFT JOIN r ON l.k = r.k GROUP BY l.k",
        "SELECT l.k, 100 / coalesce(r.v, 0) AS z FROM l LEFT JOIN r ON l.k = r.k ORDER BY z",
        "SELECT k, 100 AS z FROM (SELECT k, 0 AS v FROM l UNION ALL SELECT k, v FROM r) b GROUP BY k HAVING 100 / sum(v) > 1"
      })
  void aFilterMakesNoRowThatFails(String subquery) {
    try (Engine engine = new Engine(2, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      Rows.of(session, "CREATE TABLE l AS SELECT g AS k FROM generate_series(1, 1000) s(g)");
      Rows.of(
          session,
          "CREATE TABLE r AS SELECT CASE WHEN g <= 1000 THEN g ELSE g + 5000 END AS k, 1 AS v FROM generate_series(1, 50000) s(g)");
      Rows.of(session, "CREATE TABLE u AS SELECT g AS k FROM generate_series(1, 950) s(g)");
      assertThat(
              Rows.of(session, "SELECT sum(z) FROM (" + subquery + ") q JOIN u ON q.k = u.k")
                  .toString())
          .isEqualTo("[[95000]]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " GROUP BY a.k ORDER BY a.k NULLS FIRST"})
  @Timeout(60)
  void joinsOnOneSharedKeyAreNotListed(String grouping) {
    try (Engine engine = new Engine(2, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      Rows.of(session, "CREATE TABLE m AS SELECT g % 100 AS k FROM generate_series(1, 20000) s(g)");
      assertThat(
              Rows.of(
                  session,
                  "SELECT count(*) FROM m a, m b, m c, m d, m e WHERE a.k = b.k AND b.k = c.k AND c.k = d.k AND d.k = e.k"
                      + grouping))
          .containsOnly(List.of(grouping.isEmpty() ? 32_000_000_000_000L : 320_000_000_000L));
    }
  }

  private static void fill(List<Session> sessions, DuckDb oracle) throws SQLException {
    for (int table = 0; table < TABLE_ROWS.size(); table++) {
      int rows = TABLE_ROWS.get(table);
      String script =
          TABLE.formatted(
              table,
              rows,
              table % 2 == 0 ? "i" : "i * 37 % " + rows,
              List.of("s", "b", "d, s", "b, s").get(table));
      for (SourceText statement : Script.split(SourceText.of("tables", script))) {
        sessions.forEach(session -> session.run(statement, SearchOptions.DEFAULT));
        oracle.execute(statement.text());
      }
    }
  }

  private String query() {
    inputs = Math.max(1, random.nextInt(-1, 6));
    StringBuilder from = new StringBuilder(" FROM " + source() + " r0");
    boolean isInner = random.nextInt(3) > 0;
    for (int input = 1; input < inputs; input++) {
      String join =
          isInner ? "JOIN" : pick(List.of("JOIN", "JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN"));
      from.append(
          " %s %s r%d ON %s".formatted(join, source(), input, equality("r" + input, input)));
      if (random.nextInt(3) == 0) {
        from.append(" AND ").append(equality("r" + input, input));
      }
    }
    from.append(" WHERE true");
    for (int filters = random.nextInt(3); filters > 0; filters--) {
      from.append(" AND (").append(onSomeInput(pick(FILTERS))).append(")");
    }
    if (random.nextInt(5) == 0) {
      from.append(
          " AND %s (SELECT 1 FROM %s e WHERE %s)"
              .formatted(pick(List.of("EXISTS", "NOT EXISTS")), source(), equality("e", inputs)));
    }
    if (inputs > 1 && random.nextInt(8) == 0) {
      from.append(" AND r0.id <> r1.id");
    }
    return select(from.toString());
  }

  private String select(String from) {
    String calls =
        onSomeInput(pick(AGGREGATES))
            + (random.nextBoolean() ? "" : ", " + onSomeInput(pick(AGGREGATES)));
    String keys =
        onSomeInput(pick(List.of("#.id", "#.id", "#.a", "#.s", "#.a, #.b", "#.d, #.s, #.w")));
    String order = pick(List.of("1, 2", "1 DESC, 2 DESC", "1 NULLS FIRST, 2"));
    if (inputs == 1 && random.nextInt(6) == 0) {
      return "SELECT r1.id, %s FROM %s r0 %sJOIN t1 r1 ON r0.a = r1.%s GROUP BY r1.id"
          .formatted(calls, source(), pick(List.of("", "RIGHT ")), pick(List.of("id", "a")));
    }
    return switch (random.nextInt(inputs > 3 ? 4 : 6)) {
      case 0, 1 -> "SELECT " + calls + from;
      case 2 ->
          "SELECT "
              + keys
              + ", "
              + calls
              + from
              + " GROUP BY "
              + keys
              + (random.nextBoolean()
                  ? ""
                  : " ORDER BY " + keys + pick(List.of("", " DESC", " NULLS FIRST")) + " OFFSET 1");
      case 3 ->
          "SELECT " + onSomeInput("#.a, #.b") + from + " ORDER BY " + order + " LIMIT 7 OFFSET 1";
      default -> "SELECT " + keys + ", " + onSomeInput("#.b") + from;
    };
  }

  /** Some sources are of kinds that a filter passes through, and some of kinds that it must not. */
  private String source() {
    String table = "t" + random.nextInt(TABLE_ROWS.size());
    String rest = "min(s) AS s, max(w) AS w, min(d) AS d, max(f) AS f, min(day) AS day";
    return switch (random.nextInt(16)) {
      case 0 -> "(SELECT * FROM " + table + " ORDER BY id DESC LIMIT 25)";
      case 1 ->
          "(SELECT min(id) AS id, a, count(*) AS b, " + rest + " FROM " + table + " GROUP BY a)";
      case 2 ->
          "(SELECT id, a, rank() OVER (PARTITION BY a ORDER BY id) AS b, s, w, d, f, day FROM "
              + table
              + ")";
      case 3 -> "(SELECT * FROM " + table + " UNION ALL SELECT * FROM t0 WHERE a > 20)";
      default -> table;
    };
  }

  private String equality(String alias, int earlierInputs) {
    String other = "r" + random.nextInt(earlierInputs);
    List<String> integers = List.of("id", "a", "b");
    String column = pick(List.of("s", "w", "d", "f", "day"));
    return random.nextInt(5) == 0
        ? "%s.%s = %s.%2$s".formatted(alias, column, other)
        : "%s.%s = %s.%s".formatted(alias, pick(integers), other, pick(integers));
  }

  private String onSomeInput(String text) {
    return text.replace("#", "r" + random.nextInt(inputs));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** Keeps joins sensible, but prices all else at random, so that any refinement may win. */
  private record KeenOnRefinements(long seed) implements CostModel {
    @Override
    public double hashJoin(double probeRows, double buildRows, double rows) {
      return DEFAULT.hashJoin(probeRows, buildRows, rows);
    }

    @Override
    public double mergeJoin(double leftRows, double rightRows, double rows) {
      return DEFAULT.mergeJoin(leftRows, rightRows, rows) / (seed % 3 == 0 ? 10 : 1);
    }

    @Override
    public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
      return DEFAULT.nestedLoopJoin(outerRows, innerRows, rows);
    }

    @Override
    public double sort(double rows) {
      return DEFAULT.sort(rows) / (seed % 3 == 0 ? 100 : 1);
    }

    @Override
    public double other(PhysicalOperator operator, double inputRows, double rows) {
      boolean isFree = operator instanceof PhysicalOperator.HashJoin && seed % 2 == 0;
      return isFree ? 0 : new ErraticCosts(seed).other(operator, inputRows, rows) / 10;
    }

    @Override
    public double joinInputFloor(double rows) {
      return 0;
    }

    @Override
    public double joinOutputFloor(double rows) {
      return 0;
    }
  }
}
