package dev.iguazu.benchmarks.embedding;

import static java.util.Objects.requireNonNull;

import dev.iguazu.benchmarks.Markdown;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the JMH benchmarks, each in JVMs of its own, and compares their medians. */
public final class JmhSection {
  /** JMH itself uses Unsafe. */
  private static final String QUIET = "--sun-misc-unsafe-memory-access=allow";

  private JmhSection() {}

  public static Markdown throughput(Mix mix) throws RunnerException {
    Map<String, Double> rates =
        run(
            options(Throughput.class, "uncached|calcite")
                .forks(1)
                .jvmArgsAppend(mix.asJvmOption()));
    return beside("queries a second, uncached", rates, "uncached", false);
  }

  public static Markdown firstPlan(Mix mix) throws RunnerException {
    Map<String, Double> times =
        run(
            options(FirstPlan.class, ".*")
                .timeUnit(TimeUnit.MILLISECONDS)
                .jvmArgs(mix.asJvmOption(), QUIET));
    return beside("ms to the first plan", times, "iguazu", true);
  }

  public static Markdown hits(Mix mix) throws RunnerException {
    Map<String, Double> rates =
        run(options(Throughput.class, ".*Hit").forks(1).jvmArgsAppend(mix.asJvmOption()));
    Markdown out = new Markdown();
    out.table("hits", "");
    out.row(
        "in the cache, a second, on the mix with two threads",
        Markdown.number(requireNonNull(rates.get("cacheHit"))));
    out.row(
        "in the store, µs for a JOB query",
        Markdown.number(1e6 / requireNonNull(rates.get("storeHit"))));
    return out;
  }

  private static Markdown beside(
      String title, Map<String, Double> scores, String ours, boolean isTime) {
    double iguazu = requireNonNull(scores.get(ours));
    double calcite = requireNonNull(scores.get("calcite"));
    Markdown out = new Markdown();
    out.table("", "Iguazu", "Calcite", "ratio");
    out.row(
        title,
        Markdown.number(iguazu),
        Markdown.number(calcite),
        Markdown.ratio(isTime ? calcite / iguazu : iguazu / calcite));
    return out;
  }

  private static ChainedOptionsBuilder options(Class<?> benchmarks, String methods) {
    return new OptionsBuilder()
        .include(benchmarks.getName() + "\\.(" + methods + ")$")
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
  }

  private static Map<String, Double> run(ChainedOptionsBuilder options) throws RunnerException {
    Map<String, Double> medians = new HashMap<>();
    for (RunResult result : new Runner(options.build()).run()) {
      medians.put(
          result.getPrimaryResult().getLabel(),
          result.getPrimaryResult().getStatistics().getPercentile(50));
    }
    return medians;
  }
}
