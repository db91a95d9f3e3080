package dev.iguazu.stress.harness;

import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.cost.ErraticCosts;
import dev.iguazu.stress.cost.FlatCosts;
import dev.iguazu.xforms.rule.JoinOrder;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A query under some options, which several trials plan at about the same time. Thread-safe. */
final class Scenario {
  private final SourceText sql;
  private final Catalog catalog;
  private final SearchOptions options;
  private @Nullable Reference reference;

  /**
   * What one thread makes of the scenario.
   *
   * @param problem what is wrong even so, if anything
   */
  record Reference(Outcome outcome, @Nullable String problem) {}

  private Scenario(SourceText sql, Catalog catalog, SearchOptions options) {
    this.sql = sql;
    this.catalog = catalog;
    this.options = options;
  }

  /**
   * Keeps the given options half of the time, and else varies them to reach ties and rare plans.
   */
  static Scenario of(Workload.Pick pick, SearchOptions given, SplittableRandom random) {
    SearchOptions options =
        switch (random.nextInt(12)) {
          case 0, 1 -> given.withCostModel(new FlatCosts());
          case 2 -> given.withCostModel(new ErraticCosts(random.nextLong()));
          case 3 -> given.withCostModel(CostModel.COUT);
          case 4 -> given.withJoinOrder(random.nextBoolean() ? JoinOrder.GREEDY : JoinOrder.QUERY);
          case 5 -> given.withMemoryLimit(0);
          default -> given;
        };
    return new Scenario(pick.sql(), pick.catalog(), options.withAudit(true).withTimeout(null));
  }

  Scenario withSql(String other) {
    return new Scenario(SourceText.of(sql.start().source(), other), catalog, options);
  }

  SourceText sql() {
    return sql;
  }

  Catalog catalog() {
    return catalog;
  }

  SearchOptions options() {
    return options;
  }

  /** Plans the scenario on this thread, unless that has been done. */
  synchronized Reference reference(Planner inline) {
    if (reference == null) {
      Outcome outcome =
          Outcome.of(() -> inline.plan(Request.of(sql).withCatalog(catalog).withOptions(options)));
      String problem;
      if (outcome.plan() == null) {
        problem =
            outcome.isRefusal()
                ? null
                : "even on one thread it failed: " + outcome.describeFailure();
      } else {
        String difference =
            Outcome.of(() ->
                    inline.plan(
                        Request.of(sql)
                            .withCatalog(catalog)
                            .withOptions(options.withPruning(!options.pruning()))))
                .differenceFrom(outcome);
        problem = difference == null ? null : "with and without pruning, " + difference;
      }
      reference = new Reference(outcome, problem);
    }
    return reference;
  }
}
