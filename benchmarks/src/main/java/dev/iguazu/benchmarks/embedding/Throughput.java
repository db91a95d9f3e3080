package dev.iguazu.benchmarks.embedding;

import static java.util.Objects.requireNonNull;

import dev.iguazu.benchmarks.contender.Calcite;
import dev.iguazu.benchmarks.contender.CalciteJoinOrder;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.planstore.FilePlanStore;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;

/** Queries a second, with two threads that share a planner. */
@Threads(2)
@Warmup(iterations = 2, time = 5)
@Measurement(iterations = 4, time = 4)
public class Throughput {
  private static final Duration ALONE = Duration.ofSeconds(50);

  /** One thread's place in the queries. */
  @State(Scope.Thread)
  public static class Cursor {
    private int place = ThreadLocalRandom.current().nextInt(1000);

    String next(List<String> queries) {
      place = (place + 1) % queries.size();
      return queries.get(place);
    }
  }

  /** All contenders, over the mix. */
  @State(Scope.Benchmark)
  public static class Planners {
    final Mix mix = Mix.ofThisFork();
    final List<String> queries = mix.queries();
    final Catalog catalog = mix.catalog();
    final Planner uncached = Planner.builder().catalog(catalog).cacheBytes(0).build();
    final Planner cached = Planner.builder().catalog(catalog).build();

    /** Two busy threads would leave the JIT compiler too little of two cores to finish. */
    @Setup
    public void warmUpOnOneThread(BenchmarkParams run) throws Exception {
      Calcite calcite = run.getBenchmark().endsWith("calcite") ? newCalcite() : null;
      long length = run.getBenchmark().endsWith("Hit") ? 0 : ALONE.toNanos();
      for (long start = System.nanoTime(); System.nanoTime() - start < length; ) {
        for (String sql : queries) {
          if (calcite == null) {
            uncached.plan(sql);
          } else {
            calcite.plan(sql);
          }
        }
      }
    }

    Calcite newCalcite() {
      Calcite calcite = new Calcite(CalciteJoinOrder.HEURISTIC);
      calcite.load(new Tables(catalog, List.of()));
      return calcite;
    }

    @TearDown
    public void close() {
      uncached.close();
      cached.close();
    }
  }

  /** Calcite has a planner for each query, and here even a schema for each thread. */
  @State(Scope.Thread)
  public static class Peer {
    @Nullable Calcite calcite;

    @Setup
    public void load(Planners planners) {
      calcite = planners.newCalcite();
    }
  }

  /** A planner with no cache in memory, whose store has all of JOB. */
  @State(Scope.Benchmark)
  public static class Stored {
    final Mix mix = Mix.ofThisFork();
    final List<String> queries = mix.job();
    final FilePlanStore store = FilePlanStore.open(mix.folder().resolve("plans"));
    final Planner planner =
        Planner.builder().catalog(mix.catalog()).cacheBytes(0).planStore(store).build();

    @Setup
    public void fill() {
      store
          .awaitOpen()
          .ifPresent(problem -> {
            throw new IllegalStateException(problem);
          });
      queries.forEach(planner::plan);
    }

    @TearDown
    public void close() {
      planner.close();
      store.close();
      if (planner.counters().searches() > queries.size()) {
        throw new IllegalStateException("not all were hits: " + planner.counters());
      }
    }
  }

  @Benchmark
  public Object uncached(Planners planners, Cursor cursor) {
    return planners.uncached.plan(cursor.next(planners.queries));
  }

  @Benchmark
  public Object calcite(Planners planners, Peer peer, Cursor cursor) throws Exception {
    return requireNonNull(peer.calcite).plan(cursor.next(planners.queries));
  }

  /** Each text is a new string, as one from a client would be, so its hash is computed anew. */
  @Benchmark
  @Warmup(iterations = 3, time = 4)
  @Measurement(iterations = 3, time = 3)
  public Object cacheHit(Planners planners, Cursor cursor) {
    return planners.cached.plan(String.valueOf(cursor.next(planners.queries).toCharArray()));
  }

  @Benchmark
  @Threads(1)
  @Warmup(iterations = 3, time = 4)
  @Measurement(iterations = 3, time = 3)
  public Object storeHit(Stored stored, Cursor cursor) {
    return stored.planner.plan(cursor.next(stored.queries));
  }
}
