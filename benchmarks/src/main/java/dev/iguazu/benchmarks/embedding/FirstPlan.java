package dev.iguazu.benchmarks.embedding;

import dev.iguazu.benchmarks.contender.Calcite;
import dev.iguazu.benchmarks.contender.CalciteJoinOrder;
import dev.iguazu.benchmarks.contender.Tables;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The time to a first plan, of JOB's first query, in a new JVM with default settings. */
@BenchmarkMode(Mode.SingleShotTime)
@Fork(7)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
public class FirstPlan {
  /** The texts, read beforehand. */
  @State(Scope.Benchmark)
  public static class Texts {
    final Mix mix = Mix.ofThisFork();
    final String ddl = mix.read("job-schema.sql");
    final String statistics = mix.read("job-stats.json");
    final String query = mix.job().getFirst();
  }

  /** Calcite is given its tables ready made, where Iguazu is timed on reading them too. */
  @State(Scope.Benchmark)
  public static class Parsed {
    Catalog catalog = Catalog.EMPTY;

    @Setup
    public void parse(Texts texts) {
      catalog = Catalog.fromDdl(texts.ddl, texts.statistics);
    }
  }

  @Benchmark
  public Object iguazu(Texts texts) {
    try (Planner planner =
        Planner.builder().catalog(Catalog.fromDdl(texts.ddl, texts.statistics)).build()) {
      return planner.plan(texts.query);
    }
  }

  @Benchmark
  public Object calcite(Texts texts, Parsed parsed) throws Exception {
    Calcite calcite = new Calcite(CalciteJoinOrder.HEURISTIC);
    calcite.load(new Tables(parsed.catalog, List.of()));
    return calcite.plan(texts.query);
  }
}
