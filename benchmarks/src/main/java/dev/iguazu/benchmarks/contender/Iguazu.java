package dev.iguazu.benchmarks.contender;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.JoinOrder;
import java.time.Duration;

/** Iguazu, in this process. It needs no limit, as its own budgets bound its search. */
public final class Iguazu implements Contender {
  private final Planner planner;
  private Catalog catalog = Catalog.EMPTY;

  public Iguazu(Planner.Builder settings) {
    this.planner = settings.build();
  }

  public static Planner.Builder exhaustive() {
    return Planner.builder()
        .cacheBytes(0)
        .options(SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE));
  }

  @Override
  public void load(Tables tables) {
    catalog = tables.catalog();
  }

  public Plan plan(String sql) {
    return planner.plan(Request.of(sql).withCatalog(catalog).withOptions(planner.options()));
  }

  @Override
  public double millisToPlan(String sql, Duration limit) {
    long start = System.nanoTime();
    plan(sql);
    return (System.nanoTime() - start) / 1e6;
  }

  @Override
  public void close() {
    planner.close();
  }
}
