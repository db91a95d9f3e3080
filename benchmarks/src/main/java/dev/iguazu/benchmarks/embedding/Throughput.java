package dev.iguazu.benchmarks.embedding;

import dev.iguazu.benchmarks.contender.Calcite;
import dev.iguazu.benchmarks.contender.CalciteJoinOrder;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.planstore.FilePlanStore;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;
import org.openjdk.jmh.annotations.Warmup;

/** Queries a second, with two threads that share a planner. */
@Threads(2)
@Warmup(iterations = 9, time = 5)
@Measurement(iterations = 4, time = 4)
public class Throughput {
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

    @TearDown
    public void close() {
      uncached.close();
      cached.close();
    }
  }

  /** Calcite has a planner for each query, and here even a schema for each thread. */
  @State(Scope.Thread)
  public static class Peer {
    final Calcite calcite = new Calcite(CalciteJoinOrder.HEURISTIC);

    @Setup
    public void load(Planners planners) {
      calcite.load(new Tables(planners.catalog, List.of()));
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
    return peer.calcite.plan(cursor.next(planners.queries));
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
