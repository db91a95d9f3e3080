package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import java.util.List;

/** Planners on each driver and on several numbers of actors. The first is inline. */
final class Planners implements AutoCloseable {
  private final List<Planner> all =
      List.of(
          Planner.builder().cacheBytes(0).driver(Driver.INLINE).build(),
          Planner.builder().cacheBytes(0).driver(Driver.ADAPTIVE).threads(2).build(),
          Planner.builder().cacheBytes(0).driver(Driver.ACTORS).threads(1).build(),
          Planner.builder().cacheBytes(0).driver(Driver.ACTORS).threads(2).build(),
          Planner.builder().cacheBytes(0).driver(Driver.ACTORS).threads(16).build());

  Plan inline(String sql, Catalog catalog, SearchOptions options) {
    return all.getFirst().plan(Request.of(sql).withCatalog(catalog).withOptions(options));
  }

  /**
   * Plans on every planner, checks that they agree to the last bit, and returns the last's plan.
   */
  Plan agreed(String sql, Catalog catalog, SearchOptions options) {
    Plan expected = inline(sql, catalog, options);
    Plan plan = expected;
    for (Planner planner : all.subList(1, all.size())) {
      plan = planner.plan(Request.of(sql).withCatalog(catalog).withOptions(options));
      assertThat(plan.root()).as(sql).isEqualTo(expected.root());
      assertThat(plan.counts().joinPairs()).as(sql).isEqualTo(expected.counts().joinPairs());
      assertThat(plan.counts().groups()).as(sql).isEqualTo(expected.counts().groups());
    }
    return plan;
  }

  @Override
  public void close() {
    all.forEach(Planner::close);
  }
}
