package dev.iguazu.benchmarks;

import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.algebra.statistics.TableStatistics;
import dev.iguazu.benchmarks.embedding.JmhSection;
import dev.iguazu.benchmarks.embedding.LoadSection;
import dev.iguazu.benchmarks.embedding.Mix;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Tpch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Measures the planner as a library, section by section. */
final class EmbeddingBenchmark {
  static final List<String> SECTIONS =
      List.of("throughput", "first-plan", "hits", "fairness", "heap");

  private static final double TPC_SCALE = 0.1;

  private EmbeddingBenchmark() {}

  /** Takes a folder in which the generated catalog is kept from run to run. */
  static Markdown measure(String section, Path workloads, Path data) throws Exception {
    Mix mix = mixIn(data.resolve("mix"), workloads);
    return switch (section) {
      case "throughput" -> JmhSection.throughput(mix);
      case "first-plan" -> JmhSection.firstPlan(mix);
      case "hits" -> JmhSection.hits(mix);
      case "fairness" -> LoadSection.fairness(mix);
      default -> LoadSection.heap(mix);
    };
  }

  private static Mix mixIn(Path folder, Path workloads) throws IOException, SQLException {
    Path last = folder.resolve("job-stats.json");
    if (Files.exists(last)) {
      return new Mix(folder);
    }
    Path source = workloads.resolve("job");
    DataSet data = Tpch.atScale(TPC_SCALE);
    Workload job = Workload.withStatistics(source);
    Workload tpch = Workload.withData(workloads.resolve("tpch"), data, folder.resolve("tpch"));
    Map<String, TableStatistics> tables =
        new HashMap<>(job.tables().catalog().statistics().tables());
    tables.putAll(tpch.tables().catalog().statistics().tables());
    String ddl = Files.readString(source.resolve("schema.sql"));
    Mix mix =
        Mix.write(
            folder,
            ddl + ";\n" + data.ddl(),
            new Statistics(tables),
            job.queries(),
            tpch.queries());
    Files.writeString(folder.resolve("job-schema.sql"), ddl);
    Files.copy(source.resolve("stats.json"), last);
    return mix;
  }
}
