package dev.iguazu.stress.differential;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.Script;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Trees of outer, semi and anti joins keep DuckDB's rows in whatever order costs or hints join
 * them. Many conditions accept NULLs, which is what makes most reorderings of outer joins unsound.
 */
class ReorderedJoinsTest {
  private static final int QUERIES = Boolean.getBoolean("iguazu.long") ? 10_000 : 200;
  private static final String TABLES =
      """
      CREATE TABLE t0 (a int, b int); INSERT INTO t0 VALUES (0, 1), (1, NULL), (2, 2), (NULL, 0);
      CREATE TABLE t1 (a int, b int); INSERT INTO t1 VALUES (0, 0), (1, 3), (NULL, NULL);
      CREATE TABLE t2 (a int, b int); INSERT INTO t2 VALUES (3, 0), (3, 1), (NULL, 2), (0, NULL), (4, 4);
      CREATE TABLE t3 (a int, b int); INSERT INTO t3 VALUES (1, 1), (2, 0)
      """;
  private static final List<String> CONDITIONS =
      List.of(
          "%1$s = %2$s",
          "%1$s = %2$s",
          "%1$s < %2$s",
          "%1$s IS NOT DISTINCT FROM %2$s",
          "coalesce(%1$s, 0) = %2$s",
          "(%1$s = %2$s OR %1$s IS NULL)");
  private static final List<String> JOINS =
      List.of(
          "JOIN", "LEFT JOIN", "LEFT JOIN", "LEFT JOIN", "LEFT JOIN", "RIGHT JOIN", "FULL JOIN");

  private final Random random = new Random(1);

  @Test
  void everyOrderGivesTheSameRows() throws SQLException {
    try (Engine engine = new Engine(1, Driver.INLINE, null);
        DuckDb oracle = new DuckDb()) {
      Session session = engine.newSession(Catalog.EMPTY);
      for (SourceText statement : Script.split(SourceText.of("tables", TABLES))) {
        session.run(statement, SearchOptions.DEFAULT);
        oracle.execute(statement.text());
      }
      for (int query = 0; query < QUERIES; query++) {
        int size = 3 + random.nextInt(4);
        String sql = "SELECT * FROM " + tree(0, size) + where(size);
        List<List<Object>> expected = oracle.query(sql);
        for (int seed = 0; seed < 6; seed++) {
          SearchOptions options = SearchOptions.DEFAULT.withCostModel(new ErraticCosts(seed));
          Rows.assertSame(
              sql,
              Rows.of(
                  session,
                  seed < 3 ? sql : hints(size) + sql,
                  seed % 3 == 0 ? options.withSearchMemoryLimit(0) : options),
              expected,
              false);
        }
      }
    }
  }

  private String hints(int size) {
    List<String> aliases =
        new ArrayList<>(IntStream.range(0, size).mapToObj(i -> "r" + i).toList());
    Collections.shuffle(aliases, random);
    String some = String.join(" ", aliases.subList(0, random.nextInt(2, size + 1)));
    return "/*+ Leading(%s) %s(%s) Rows(%3$s *1000) */ "
        .formatted(
            random.nextBoolean() ? some : "((%s %s) %s)".formatted(aliases.toArray()),
            pick(List.of("HashJoin", "MergeJoin", "NestLoop", "NoHashJoin")),
            some);
  }

  private String tree(int first, int end) {
    if (end - first == 1) {
      return "t" + random.nextInt(4) + " r" + first;
    }
    int split = random.nextBoolean() ? end - 1 : random.nextInt(first + 1, end);
    String on =
        condition(column(first, split), column(split, end))
            + (random.nextInt(5) == 0
                ? " AND " + condition(column(first, split), column(split, end))
                : "");
    return "("
        + tree(first, split)
        + " "
        + pick(JOINS)
        + " "
        + tree(split, end)
        + " ON "
        + on
        + ")";
  }

  private String where(int size) {
    String subquery =
        "EXISTS (SELECT 1 FROM t"
            + random.nextInt(4)
            + " s WHERE "
            + condition(column(0, size), "s.a")
            + ")";
    return pick(
        List.of(
            "",
            "",
            "",
            " WHERE " + subquery,
            " WHERE NOT " + subquery,
            " WHERE " + condition(column(0, size), column(0, size))));
  }

  private String condition(String one, String other) {
    return pick(CONDITIONS).formatted(one, other);
  }

  private String column(int first, int end) {
    return "r" + random.nextInt(first, end) + pick(List.of(".a", ".b"));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
