package dev.iguazu.benchmarks.hosts;

import static java.util.Objects.requireNonNull;

import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.sql.ExportedQuery;

/** A query's plan and its SQL, with the least time that making both took. */
record Rewriting(Plan plan, ExportedQuery sql, double millis) {
  private static final int WARM_UP_QUERIES = 300;

  static Rewriting of(Planner planner, String sql, int runs) {
    Rewriting fastest = null;
    for (int run = 0; run < runs; run++) {
      long start = System.nanoTime();
      Plan plan = planner.plan(sql);
      Rewriting next = new Rewriting(plan, plan.toSql(), (System.nanoTime() - start) / 1e6);
      fastest = fastest == null || next.millis < fastest.millis ? next : fastest;
    }
    return requireNonNull(fastest);
  }

  static void warmUp(Planner planner, StoredWorkload workload) {
    workload
        .queries()
        .values()
        .forEach(sql -> of(planner, sql, 1 + WARM_UP_QUERIES / workload.queries().size() / 2));
  }
}
