package dev.iguazu.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.iguazu.benchmarks.hosts.DuckDbHost;
import dev.iguazu.benchmarks.hosts.Host;
import dev.iguazu.benchmarks.hosts.PostgresHost;
import dev.iguazu.planner.Agreement;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import dev.iguazu.stress.oracle.WithPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All queries of the three workloads, on little data. The benchmarks check them on more. */
class ExportedWorkloadsTest {
  private static final double SCALE = 0.01;

  @TempDir static Path data;

  private static StoredWorkload workload(String name) throws IOException {
    Path source = Path.of(System.getProperty("iguazu.workloads", "workloads"), name);
    assumeTrue(Files.exists(source), "no workload at " + source);
    Path folder = data.resolve(name);
    if (!Files.exists(folder)) {
      switch (name) {
        case "tpch" -> Tpch.atScale(SCALE).writeTo(folder);
        case "tpcds" -> Tpcds.atScale(SCALE).writeTo(folder);
        default -> StoredWorkload.writeJob(source, SCALE / 10, folder);
      }
    }
    Map<String, String> queries = new TreeMap<>(Workload.namedQueriesIn(source));
    if (name.equals("tpcds")) {
      // At this scale a class of items has no revenue, and the original divides by zero.
      queries.remove("q12");
    }
    return new StoredWorkload(folder, queries);
  }

  private static void check(StoredWorkload workload, Host opened, boolean followsAllJoins)
      throws Exception {
    try (Host host = opened) {
      for (Map.Entry<String, String> query : workload.queries().entrySet()) {
        assertThat(host.race(query.getValue(), 1, Duration.ofMinutes(2)).agreement().kind())
            .as(query.getKey())
            .isNotEqualTo(Agreement.Kind.DIFFERENT);
        if (followsAllJoins) {
          assertThat(host.joinsNotFollowed(query.getValue())).as(query.getKey()).isEmpty();
        }
      }
    }
  }

  /** On so little data, DuckDB finds parts of many plans empty and leaves their joins out. */
  @ParameterizedTest
  @CsvSource({"tpch, false", "tpcds, false", "job, true"})
  void onDuckDb(String name, boolean followsAllJoins) throws Exception {
    StoredWorkload workload = workload(name);
    check(workload, new DuckDbHost(workload), followsAllJoins);
  }

  @Nested
  class OnPostgres {
    @RegisterExtension static final WithPostgres POSTGRES = new WithPostgres();

    @ParameterizedTest
    @ValueSource(strings = {"tpch", "tpcds", "job"})
    void rowsAndJoinsAreKept(String name) throws Exception {
      StoredWorkload workload = workload(name);
      check(workload, new PostgresHost(POSTGRES.server().url(), workload), true);
    }
  }
}
