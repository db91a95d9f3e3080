package dev.iguazu.benchmarks;

import java.nio.file.Path;
import java.util.List;

/** Measures execution, section by section. */
final class ExecutionBenchmark {
  static final List<String> SECTIONS =
      List.of(
          "tpch1",
          "tpch10",
          "job",
          "tpcds1",
          "full-join",
          "dblp",
          "orders",
          "threads",
          "resources");

  private ExecutionBenchmark() {}

  /** Takes a folder in which the generated tables are kept from run to run. */
  static Markdown measure(String section, Path workloads, Path data) throws Exception {
    return switch (section) {
      case "orders" -> JoinOrdersSection.run(StoredWorkload.named("job", workloads, data));
      case "threads" ->
          ThreadsSection.run(
              List.of(
                  StoredWorkload.named("tpch1", workloads, data),
                  StoredWorkload.named("job", workloads, data),
                  StoredWorkload.named("tpcds1", workloads, data)));
      case "resources" -> ResourcesSection.run(workloads, data);
      case "dblp" ->
          RaceSection.ofPatterns(
              StoredWorkload.named(section, workloads, data), workloads.resolve("dblp/counts.csv"));
      default -> RaceSection.run(StoredWorkload.named(section, workloads, data));
    };
  }
}
