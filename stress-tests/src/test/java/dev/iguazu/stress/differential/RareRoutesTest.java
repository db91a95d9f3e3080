package dev.iguazu.stress.differential;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Queries that once failed by some routes only. */
class RareRoutesTest {
  private static final int SEEDS = 20;
  private static final String SETUP =
      """
      CREATE TABLE t (a integer, b integer);
      INSERT INTO t VALUES (2, 1), (NULL, 2), (1, NULL), (3, 3), (1, 2)\
      """;

  @ParameterizedTest
  @ValueSource(
      strings = {
        // A merge join's keys are in order wherever NULLs are wanted.
        "SELECT x.a FROM t x JOIN t y ON x.a = y.b ORDER BY x.a NULLS FIRST",
        // The rows of many branches add up to the same in the search and in its audit.
        "SELECT x.a FROM t x, t y WHERE x.b < y.a GROUP BY CUBE (x.a, x.b, y.a, y.b)"
            + " HAVING count(*) > 1 ORDER BY 1"
      })
  void agreeWithDuckDb(String sql) throws SQLException {
    try (DuckDb oracle = new DuckDb();
        Engine engine = new Engine(1, Driver.INLINE, null)) {
      Session session = engine.newSession(Catalog.EMPTY);
      oracle.execute(SETUP);
      Answer.statements(SETUP).forEach(statement -> Rows.of(session, statement));
      List<List<Object>> expected = oracle.query(sql);
      for (int seed = 0; seed < SEEDS; seed++) {
        SearchOptions options = SearchOptions.DEFAULT.withCostModel(new ErraticCosts(seed));
        Rows.assertSame("seed " + seed, Rows.of(session, sql, options), expected, true);
      }
    }
  }
}
