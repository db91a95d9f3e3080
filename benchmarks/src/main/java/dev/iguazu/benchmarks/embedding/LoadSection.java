package dev.iguazu.benchmarks.embedding;

import dev.iguazu.benchmarks.Markdown;
import dev.iguazu.planner.Counters;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.rule.JoinOrder;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/** A planner with 64 clients. */
public final class LoadSection {
  private static final Duration WARM_UP = Duration.ofSeconds(30);
  private static final Duration STRETCH = Duration.ofSeconds(4);
  private static final int TURNS = 3;
  private static final int MINUTES = 10;
  private static final SyntheticJoin STAR = SyntheticJoin.of(JoinShape.STAR, 24, 1);
  private static final Request HUGE =
      Request.of(STAR.sql())
          .withCatalog(STAR.catalog())
          .withOptions(SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE));

  private LoadSection() {}

  /** Times lookups and TPC-H queries, uncached, with and without a huge search beside them. */
  public static Markdown fairness(Mix mix) {
    Markdown out = new Markdown();
    out.table("99th percentile, ms", "alone", "beside the search", "ratio");
    List<String> tpch = mix.tpch();
    IntFunction<String> small =
        number -> number % 2 == 0 ? Mix.lookup(number) : tpch.get(number / 2 % tpch.size());
    try (Planner planner =
        Planner.builder().catalog(mix.catalog()).cacheBytes(0).driver(Driver.EAGER).build()) {
      if (!planner.plan(HUGE).exact()) {
        throw new IllegalStateException("the heap is too small for an exact search");
      }
      for (long start = System.nanoTime(), i = 0;
          System.nanoTime() - start < WARM_UP.toNanos();
          i++) {
        planner.plan(small.apply((int) i));
      }
      compare("`plan`", planner, number -> planner.plan(small.apply(number)), out);
      compare("`planAsync`", planner, number -> planner.planAsync(small.apply(number)).join(), out);
    }
    return out;
  }

  private static void compare(String call, Planner planner, IntConsumer request, Markdown out) {
    double[] alone = new double[TURNS];
    double[] beside = new double[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
      alone[turn] = tailOf(Clients.run(STRETCH, request));
      CompletableFuture<Plan> search = planner.planAsync(HUGE);
      beside[turn] = tailOf(Clients.run(STRETCH, request));
      if (!search.cancel(true)) {
        throw new IllegalStateException("the search did not last: " + search.join().planningTime());
      }
    }
    Arrays.sort(alone);
    Arrays.sort(beside);
    out.row(
        call,
        Markdown.number(alone[TURNS / 2]),
        Markdown.number(beside[TURNS / 2]),
        Markdown.ratio(beside[TURNS / 2] / alone[TURNS / 2]));
  }

  private static double tailOf(double[] ascending) {
    return ascending[(int) (0.99 * ascending.length)];
  }

  /**
   * Loads a planner with default settings: repeated and new queries, mistakes and cancellations.
   */
  public static Markdown heap(Mix mix) {
    List<String> minutes = new ArrayList<>(List.of("after minute"));
    List<String> heaps = new ArrayList<>(List.of("live heap, MB"));
    List<String> queries = mix.queries();
    try (Planner planner = Planner.builder().catalog(mix.catalog()).build()) {
      for (int minute = 1; minute <= MINUTES; minute++) {
        Clients.run(
            Duration.ofMinutes(1),
            number -> ask(planner, queries.get(number % queries.size()), number));
        System.gc();
        minutes.add(Integer.toString(minute));
        heaps.add(
            Markdown.number(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1e6));
      }
      Counters counters = planner.counters();
      Markdown out = new Markdown();
      out.table(minutes);
      out.row(heaps);
      out.paragraph(
          "That took %s searches, %s cache hits and %s failed or cancelled requests."
              .formatted(
                  Markdown.count(counters.searches()),
                  Markdown.count(counters.cacheHits()),
                  Markdown.count(counters.failures())));
      return out;
    }
  }

  private static void ask(Planner planner, String sql, int number) {
    String unseen = sql + "\n-- " + number;
    switch (number % 10) {
      case 0 -> planner.planAsync(unseen).cancel(true);
      case 1 -> planner.planAsync("SELECT mistake FROM t" + number).exceptionally(_ -> null).join();
      case 2, 3 -> planner.planAsync(unseen).join();
      case 4, 5 -> planner.plan(unseen);
      default -> planner.plan(sql);
    }
  }
}
