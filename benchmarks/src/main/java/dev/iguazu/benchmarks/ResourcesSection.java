package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.ChildJvm;
import dev.iguazu.stress.oracle.DuckDb;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Loads a workload and runs it once in a new process for each engine, which reports what that took.
 */
public final class ResourcesSection {
  private static final int THREADS = 2;
  private static final Duration LIMIT = Duration.ofSeconds(10);

  private interface Timer {
    double millisToAnswer(String sql) throws SQLException;
  }

  private ResourcesSection() {}

  static Markdown run(Path workloads, Path data) throws IOException, SQLException {
    Markdown out = new Markdown();
    out.table(
        "in a new process", "load, s", "first query, ms", "first round, s", "peak memory, MB");
    for (String name : List.of("tpch1", "tpch10", "job", "tpcds1")) {
      String title = StoredWorkload.named(name, workloads, data).title();
      for (String engine : List.of("Iguazu", "DuckDB")) {
        // DuckDB's memory is not on the heap, which is kept from adding to it.
        Process child =
            ChildJvm.start(
                engine.equals("Iguazu") ? ChildJvm.optionsOfRun() : List.of("-Xmx64m"),
                ResourcesSection.class,
                engine,
                name,
                workloads.toString(),
                data.toString());
        try (BufferedReader figures = child.inputReader()) {
          out.row(Stream.concat(Stream.of(title + ", " + engine), figures.lines()).toList());
        }
      }
    }
    return out;
  }

  /** Takes an engine's name, and what {@link StoredWorkload#named} does. */
  public static void main(String[] arguments) throws IOException, SQLException {
    StoredWorkload workload =
        StoredWorkload.named(arguments[1], Path.of(arguments[2]), Path.of(arguments[3]));
    long start = System.nanoTime();
    if (arguments[0].equals("Iguazu")) {
      try (LoadedIguazu iguazu = new LoadedIguazu(workload, THREADS)) {
        report(workload, start, iguazu::millisToAnswer);
      }
    } else {
      try (DuckDb peer = LoadedDuckDb.of(workload, THREADS, LoadedDuckDb.Form.WHOLE)) {
        report(
            workload,
            start,
            sql -> Math.min(peer.millisToAnswer(sql, LIMIT), (double) LIMIT.toMillis()));
      }
    }
  }

  private static void report(StoredWorkload workload, long start, Timer engine)
      throws IOException, SQLException {
    double loading = (System.nanoTime() - start) / 1e9;
    List<Double> millis = new ArrayList<>();
    for (String sql : workload.queries().values()) {
      millis.add(engine.millisToAnswer(sql));
    }
    Stream.of(
            loading,
            millis.getFirst(),
            millis.stream().reduce(0.0, Double::sum) / 1000,
            peakMegabytes())
        .map(Markdown::number)
        .forEach(System.out::println);
  }

  /** Returns the most that was resident, as Linux counts it. */
  private static double peakMegabytes() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) / 1024)
        .sum();
  }
}
