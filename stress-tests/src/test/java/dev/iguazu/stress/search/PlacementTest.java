package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.algebra.EvaluationException;
import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.SourceException;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.physical.PhysicalOperator.Iterate;
import dev.iguazu.algebra.scalar.Column;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Session;
import dev.iguazu.executor.Executor;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.Sql;
import dev.iguazu.sql.Statement;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.oracle.Rows;
import dev.iguazu.stress.query.RandomDatabase;
import dev.iguazu.stress.query.RandomScript;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Deals the rows of small tables out to imagined nodes, runs each operator of a plan for Spark on
 * each node's share alone, and moves rows only where the plan does. The result must be the query's.
 */
class PlacementTest {
  private static final int NODES = 3;
  private static final int QUERIES = 250;

  private final Set<String> seen = new TreeSet<>();

  @Test
  void eachOperatorFindsTheRowsThatItNeedsOnItsNode() {
    int compared = 0;
    try (Engine engine = new Engine(1, Driver.INLINE, null);
        Planner planner = Planner.builder().driver(Driver.INLINE).build();
        Executor executor = new Executor(1)) {
      for (int seed = 0; seed < QUERIES; seed++) {
        RandomDatabase database = new RandomDatabase(-1 - seed / 50);
        RandomScript query = database.query(seed);
        Session session = engine.newSession(Catalog.EMPTY);
        List<List<Object>> expected;
        Plan plan;
        try {
          Lists.concatenate(database.definitions(), database.inserts())
              .forEach(statement -> Rows.of(session, statement));
          expected = Rows.of(session, query.sql());
          plan = planner.plan(request(database, query, seed));
        } catch (EvaluationException | SourceException overflow) {
          continue;
        }
        if (!Lists.any(plan.root().nodes(), node -> node.operator() instanceof Iterate)) {
          List<Column> outputs = Lists.map(plan.outputs(), Query.Output::column);
          Rows.assertSame(
              query.sql() + "\n" + plan.explain(),
              new ImaginedCluster(NODES, executor, session).run(plan.root(), outputs),
              expected,
              query.isOrdered());
          plan.root().nodes().forEach(node -> seen.addAll(node.madeBy()));
          compared++;
        }
      }
    }
    assertThat(compared).isGreaterThan(QUERIES / 2);
    assertThat(seen)
        .contains(
            "EnforceGather", "EnforceBroadcast", "EnforceRedistribute", "SplitAggregateByNode");
  }

  /** It is bound for the executor, which runs the operators, but planned for Spark. */
  private static Request request(RandomDatabase database, RandomScript query, int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    List<String> layouts =
        List.of(
            "",
            " DISTRIBUTED BY (i0)",
            " DISTRIBUTED BY (i1)",
            " DISTRIBUTED BY (i1, i0)",
            " DISTRIBUTED REPLICATED");
    String ddl =
        database.definitions().stream()
            .map(each ->
                each.startsWith("CREATE TABLE")
                    ? each + layouts.get(random.nextInt(layouts.size()))
                    : each)
            .collect(Collectors.joining(";\n"));
    Query bound =
        ((Statement.Select)
                Sql.bind(SourceText.of("q", query.sql()), Catalog.fromDdl(ddl).schema()))
            .query();
    return Request.ofBound(bound, Statistics.NONE)
        .withOptions(
            SearchOptions.DEFAULT
                .withTarget(Target.SPARK)
                .withNodes(NODES)
                .withCostModel(new ErraticCosts(seed)));
  }
}
