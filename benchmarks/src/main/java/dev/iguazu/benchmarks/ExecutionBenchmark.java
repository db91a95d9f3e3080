package dev.iguazu.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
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
      case "threads" -> threads(workloads, data);
      case "resources" -> ResourcesSection.run(workloads, data);
      case "dblp" ->
          RaceSection.ofPatterns(
              StoredWorkload.named(section, workloads, data), workloads.resolve("dblp/counts.csv"));
      default -> RaceSection.run(StoredWorkload.named(section, workloads, data));
    };
  }

  private static Markdown threads(Path workloads, Path data) throws IOException, SQLException {
    Markdown out = new Markdown();
    out.table("sum, ms", "1 thread", "2 threads", "ratio");
    for (String name : List.of("tpch1", "job", "tpcds1")) {
      StoredWorkload workload = StoredWorkload.named(name, workloads, data);
      try (LoadedIguazu one = new LoadedIguazu(workload, 1);
          LoadedIguazu two = new LoadedIguazu(workload, 2)) {
        two.warmUp();
        LeastTimes alone = new LeastTimes();
        LeastTimes together = new LeastTimes();
        for (int round = 0; round < LeastTimes.ROUNDS; round++) {
          workload
              .queries()
              .forEach((query, sql) -> {
                alone.add(query, one.millisToAnswer(sql));
                together.add(query, two.millisToAnswer(sql));
              });
        }
        out.row(
            workload.title(),
            Markdown.number(alone.sum()),
            Markdown.number(together.sum()),
            Markdown.ratio(alone.sum() / together.sum()));
      }
    }
    return out;
  }
}
