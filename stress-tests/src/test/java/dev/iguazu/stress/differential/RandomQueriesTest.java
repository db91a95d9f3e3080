package dev.iguazu.stress.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.stress.query.RandomQueries;
import dev.iguazu.xforms.JoinOrder;
import dev.iguazu.xforms.Rule;
import dev.iguazu.xforms.RuleCatalogue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give DuckDB's rows, by default and by other routes through the rules. */
class RandomQueriesTest {
  private static final int FIRST = Integer.getInteger("iguazu.random.first", 0);
  private static final int QUERIES = Integer.getInteger("iguazu.random.queries", 600);
  private static final int QUERIES_PER_DATABASE = 50;

  @TempDir Path folder;
  private final List<String> failures = new ArrayList<>();
  private int withRows;

  @Test
  void agreeWithDuckDb() throws IOException, SQLException {
    for (int first = FIRST; first < FIRST + QUERIES; first += QUERIES_PER_DATABASE) {
      Path data = Files.createDirectory(folder.resolve("data" + first));
      try (DuckDb oracle = new DuckDb()) {
        oracle.execute(RandomQueries.DDL);
        for (int table = 0; table < RandomQueries.TABLES; table++) {
          Path file =
              Files.writeString(
                  data.resolve("t" + table + ".csv"), RandomQueries.csv(table, first));
          oracle.execute("COPY t" + table + " FROM " + DuckDb.quoted(file) + " (HEADER)");
        }
        try (Engine engine = new Engine(2, Driver.INLINE, data)) {
          Session session = engine.newSession(Catalog.fromDdl(RandomQueries.DDL));
          IntStream.range(first, first + QUERIES_PER_DATABASE)
              .forEach(seed -> check(seed, session, oracle));
        }
      }
    }
    failures.sort(Comparator.comparingInt(String::length));
    assertThat(failures.stream().limit(8))
        .as("the shortest of %d failures", failures.size())
        .isEmpty();
    assertThat(withRows).isGreaterThan(QUERIES / 2);
  }

  private void check(int seed, Session session, DuckDb oracle) {
    String sql = RandomQueries.query(seed);
    List<List<Object>> expected;
    try {
      expected = oracle.query(sql);
    } catch (SQLException unsupported) {
      return;
    }
    withRows += expected.isEmpty() ? 0 : 1;
    Random random = new Random(seed);
    Set<String> disabled =
        RuleCatalogue.STANDARD.rules().stream()
            .map(Rule::name)
            .filter(_ -> random.nextInt(12) == 0)
            .collect(Collectors.toSet());
    List<JoinOrder> orders = List.of(JoinOrder.values());
    JoinOrder order = orders.get(random.nextInt(orders.size()));
    Map<String, SearchOptions> routes = new LinkedHashMap<>();
    routes.put("default", SearchOptions.DEFAULT);
    routes.put(
        "perturbed " + order,
        SearchOptions.DEFAULT.withJoinOrder(order).withCostModel(new ErraticCosts(seed)));
    routes.put(
        "without " + disabled,
        SearchOptions.DEFAULT.withDisabledRules(disabled).withCostModel(new ErraticCosts(-seed)));
    for (Map.Entry<String, SearchOptions> route : routes.entrySet()) {
      try {
        Rows.assertSame("the result", Rows.of(session, sql, route.getValue()), expected, false);
      } catch (RuntimeException | AssertionError e) {
        if (!(route.getKey().startsWith("without")
            && String.valueOf(e.getMessage()).startsWith("no enabled rule"))) {
          failures.add("seed %d, %s: %s%n%s%n".formatted(seed, route.getKey(), e, sql));
          return;
        }
      }
    }
  }
}
