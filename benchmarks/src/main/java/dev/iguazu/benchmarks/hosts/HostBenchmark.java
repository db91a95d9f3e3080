package dev.iguazu.benchmarks.hosts;

import dev.iguazu.benchmarks.Markdown;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.stress.oracle.PostgresServer;
import java.nio.file.Path;
import java.util.List;

/** Measures what Iguazu's plans do for another engine, section by section. */
public record HostBenchmark(String engine) {
  public static final List<String> SECTIONS = List.of("rows", "speed");

  private static final List<String> SMALL = List.of("tpch-small", "tpcds-small", "job-small");

  /** No query of TPC-H has enough tables. */
  private static final List<String> LARGE = List.of("tpcds1", "job", "snowflake");

  /** Takes a folder in which the generated tables are kept from run to run. */
  public Markdown measure(String section, Path workloads, Path data) throws Exception {
    boolean checksAll = section.equals("rows");
    HostSection results =
        checksAll ? new RowsSection() : new SpeedSection(engine.equals("spark") ? 2 : 3);
    try (PostgresServer server =
        engine.equals("postgres") ? PostgresServer.inTemporaryFolder() : null) {
      for (String name : checksAll ? SMALL : LARGE) {
        StoredWorkload workload = StoredWorkload.named(name, workloads, data);
        try (Host host =
            server != null
                ? new PostgresHost(server.url(), workload)
                : engine.equals("duckdb") ? new DuckDbHost(workload) : new SparkHost(workload)) {
          results.add(workload, host);
        }
      }
    }
    return results.report();
  }
}
