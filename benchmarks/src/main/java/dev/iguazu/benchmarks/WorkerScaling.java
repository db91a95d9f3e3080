package dev.iguazu.benchmarks;

import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.JoinOrder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;

/** Searches large joins exhaustively, from SQL text: inline, on one actor and on two. */
final class WorkerScaling {
  private static final Duration WARM_UP = Duration.ofSeconds(3);
  private static final int ROUNDS = 20;
  private static final long SEED = 1;

  private record Case(JoinShape shape, int tables, boolean pruning) {
    SearchOptions options() {
      return SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE).withPruning(pruning);
    }
  }

  private static final List<Case> CASES =
      List.of(
          new Case(JoinShape.STAR, 20, true),
          new Case(JoinShape.STAR, 20, false),
          new Case(JoinShape.CLIQUE, 15, true),
          new Case(JoinShape.CLIQUE, 15, false));

  private WorkerScaling() {}

  static void run() throws Exception {
    List<SyntheticJoin> joins =
        CASES.stream().map(c -> SyntheticJoin.of(c.shape, c.tables, SEED)).toList();
    BiFunction<Planner, Integer, Plan> plan =
        (planner, i) ->
            planner.plan(
                SourceText.of("join", joins.get(i).sql()),
                joins.get(i).catalog(),
                CASES.get(i).options());
    try (Planner inline = Planner.builder().driver(Driver.INLINE).build();
        Planner one = Planner.builder().driver(Driver.ACTORS).threads(1).build();
        Planner two = Planner.builder().driver(Driver.ACTORS).threads(2).build()) {
      double[][] millis =
          Contest.leastMillis(
              List.of(i -> plan.apply(inline, i), i -> plan.apply(one, i), i -> plan.apply(two, i)),
              CASES.size(),
              WARM_UP,
              ROUNDS);
      System.out.println(
          "| join | pruning | pairs | inline, ms | 1 actor, ms | 2 actors, ms | speed-up |");
      System.out.println("|---|---|--:|--:|--:|--:|--:|");
      for (int i = 0; i < CASES.size(); i++) {
        Case each = CASES.get(i);
        System.out.printf(
            Locale.ROOT,
            "| %s of %d | %s | %,d | %.1f | %.1f | %.1f | %.2fx |%n",
            each.shape.name().toLowerCase(Locale.ROOT),
            each.tables,
            each.pruning ? "on" : "off",
            plan.apply(two, i).counts().joinPairs(),
            millis[0][i],
            millis[1][i],
            millis[2][i],
            Math.min(millis[0][i], millis[1][i]) / millis[2][i]);
      }
    }
  }
}
