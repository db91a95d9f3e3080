package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.hosts.HostBenchmark;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs one benchmark by name and prints its tables in Markdown. */
public final class Benchmarks {
  private static final String USAGE =
      """
      usage: benchmarks/run planning WORKLOADS [SECTION...]
               measure planning beside the peers, and rewrite docs/performance.md
               sections: %s
             benchmarks/run execution WORKLOADS DATA [SECTION...]
               likewise for execution beside DuckDB; the folder DATA keeps the generated tables
               sections: %s
             benchmarks/run embedding WORKLOADS DATA [SECTION...]
               likewise for the planner as a library, beside Calcite
               sections: %s
             benchmarks/run postgres|duckdb|spark WORKLOADS DATA [SECTION...]
               likewise for Iguazu's plans on that engine, beside its own
               sections: %s
             benchmarks/run job-data WORKLOADS FRACTION DIR
               write synthetic data for the Join Order Benchmark\
      """
          .formatted(
              String.join(" ", PlanningBenchmark.SECTIONS),
              String.join(" ", ExecutionBenchmark.SECTIONS),
              String.join(" ", EmbeddingBenchmark.SECTIONS),
              String.join(" ", HostBenchmark.SECTIONS));

  private interface Measuring {
    Markdown measure(String section, Path workloads, Path data) throws Exception;
  }

  /** Sections that run on generated data. */
  private record Suite(String prefixOfMarks, List<String> sections, Measuring measuring) {}

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    String command = arguments.length < 2 ? "" : arguments[0];
    List<String> rest = Stream.of(arguments).skip(2).toList();
    Path docs = Path.of(System.getProperty("iguazu.docs", "docs"));
    Suite suite =
        switch (command) {
          case "execution" ->
              new Suite("run-", ExecutionBenchmark.SECTIONS, ExecutionBenchmark::measure);
          case "embedding" ->
              new Suite("embed-", EmbeddingBenchmark.SECTIONS, EmbeddingBenchmark::measure);
          case "postgres", "duckdb", "spark" ->
              new Suite(command + "-", HostBenchmark.SECTIONS, new HostBenchmark(command)::measure);
          default -> null;
        };
    if (command.equals("planning")
        && Files.isDirectory(Path.of(arguments[1]))
        && PlanningBenchmark.SECTIONS.containsAll(rest)) {
      new PlanningBenchmark(Path.of(arguments[1]), docs)
          .run(rest.isEmpty() ? PlanningBenchmark.SECTIONS : rest);

    } else if (suite != null
        && !rest.isEmpty()
        && suite.sections.containsAll(rest.subList(1, rest.size()))) {
      new Page(docs.resolve("performance.md"), suite.prefixOfMarks)
          .rewrite(
              rest.size() == 1 ? suite.sections : rest.subList(1, rest.size()),
              section ->
                  suite.measuring.measure(
                      section, Path.of(arguments[1]), Path.of(rest.getFirst())));
    } else if (command.equals("job-data") && rest.size() == 2) {
      new SyntheticData(
              Workload.withStatistics(Path.of(arguments[1], "job")),
              Double.parseDouble(rest.getFirst()))
          .writeTo(Path.of(rest.getLast()));
    } else {
      System.err.println(USAGE);
      System.exit(2);
    }
  }
}
