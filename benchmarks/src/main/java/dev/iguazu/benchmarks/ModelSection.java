package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.JobTimes;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.rule.JoinOrder;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Models the speed-up on more cores than there are, from the job graphs of inline searches. */
final class ModelSection {
  private static final Duration WARM_UP = Duration.ofSeconds(3);
  private static final int ROUNDS = 5;

  private record Case(JoinShape shape, int tables, JoinOrder order) {}

  private static final List<Case> CASES =
      List.of(
          new Case(JoinShape.STAR, 20, JoinOrder.EXHAUSTIVE),
          new Case(JoinShape.CLIQUE, 16, JoinOrder.EXHAUSTIVE),
          new Case(JoinShape.TREE, 100, JoinOrder.ADAPTIVE),
          new Case(JoinShape.TREE, 1000, JoinOrder.ADAPTIVE),
          new Case(JoinShape.CHAIN, 1000, JoinOrder.ADAPTIVE));

  private ModelSection() {}

  static Markdown run(Workload job) {
    Markdown out = new Markdown();
    out.table(
        "queries",
        "work, ms",
        "critical path, ms",
        "work over path",
        "16 cores, model",
        "64 cores, model");
    addRow("Join Order Benchmark", job, JoinOrder.EXHAUSTIVE, out);
    for (Case each : CASES) {
      SyntheticJoin join = SyntheticJoin.of(each.shape, each.tables, ShapesSection.SEED);
      addRow(
          Markdown.name(each.shape) + " of " + Markdown.count(each.tables),
          new Workload(new Tables(join.catalog(), List.of()), List.of(join.sql())),
          each.order,
          out);
    }
    return out;
  }

  private static void addRow(String name, Workload workload, JoinOrder order, Markdown out) {
    SearchOptions options =
        SearchOptions.DEFAULT
            .withJoinOrder(order)
            .withInspection(new Inspection(true, Set.of(), false));
    try (Iguazu iguazu =
        new Iguazu(Planner.builder().cacheBytes(0).driver(Driver.INLINE).options(options))) {
      iguazu.load(workload.tables());
      Contest.warmUp(iguazu, workload.queries(), WARM_UP);
      JobTimes times =
          workload.queries().stream()
              .map(sql -> least(iguazu, sql))
              .reduce(JobTimes.NONE, JobTimes::then);
      out.row(
          name + ", " + order.name().toLowerCase(Locale.ROOT),
          Markdown.number(times.work().toNanos() / 1e6),
          Markdown.number(times.criticalPath().toNanos() / 1e6),
          Markdown.ratio(times.parallelism()),
          Markdown.ratio(times.speedUpOn(16)),
          Markdown.ratio(times.speedUpOn(64)));
    }
  }

  /**
   * A pause in any step lands on the critical path, so the round with the shortest is the truest.
   */
  private static JobTimes least(Iguazu iguazu, String sql) {
    return Stream.generate(() -> iguazu.plan(sql))
        .limit(ROUNDS)
        .map(plan -> plan.report().times().within(plan.planningTime()))
        .min(Comparator.comparing(JobTimes::criticalPath))
        .orElseThrow();
  }
}
