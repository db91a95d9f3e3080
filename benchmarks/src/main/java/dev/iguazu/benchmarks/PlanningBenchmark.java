package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.planner.Planner;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Measures planning, section by section, and writes each into the performance page. */
final class PlanningBenchmark {
  static final List<String> SECTIONS =
      List.of(
          "job",
          "tpch",
          "tpcds",
          "shapes",
          "exact",
          "model",
          "quality",
          "estimates",
          "costs",
          "choice");

  private static final double TPC_SCALE = 0.1;

  private final Path workloads;
  private final Path docs;
  private @Nullable Peers peers;

  PlanningBenchmark(Path workloads, Path docs) {
    this.workloads = workloads;
    this.docs = docs;
  }

  void run(List<String> sections) throws Exception {
    try {
      new Page(docs.resolve("performance.md"), "").rewrite(sections, this::measure);
    } finally {
      if (peers != null) {
        peers.close();
      }
    }
  }

  private Markdown measure(String section) throws Exception {
    return switch (section) {
      case "job" -> WorkloadSection.run(job(), Iguazu.exhaustive(), peers());
      case "tpch" -> tpc(section, Tpch.atScale(TPC_SCALE));
      case "tpcds" -> tpc(section, Tpcds.atScale(TPC_SCALE));
      case "shapes" -> {
        Markdown out =
            ShapesSection.run(peers(), ShapesSection.SIZES, docs.resolve("planning-time.svg"));
        HugeJoins.addTo(out);
        yield out;
      }
      case "exact" -> ExactSection.run(ExactSection.SIZES);
      case "model" -> ModelSection.run(job());
      case "quality" -> PlanQuality.run();
      case "estimates" -> EstimatesSection.run(workloads, Tpcds.atScale(TPC_SCALE), peers());
      case "costs" -> CalibrationSection.run();
      case "choice" -> ChoiceSection.run(workloads, peers().scratch().resolve("choice"));
      default -> throw new IllegalArgumentException("there is no section " + section);
    };
  }

  private Workload job() throws IOException {
    return Workload.withStatistics(workloads.resolve("job"));
  }

  private Markdown tpc(String name, DataSet data) throws Exception {
    Workload workload =
        Workload.withData(workloads.resolve(name), data, peers().scratch().resolve(name));
    return WorkloadSection.run(workload, Planner.builder().cacheBytes(0), peers());
  }

  private Peers peers() throws IOException {
    if (peers == null) {
      peers = new Peers();
    }
    return peers;
  }
}
