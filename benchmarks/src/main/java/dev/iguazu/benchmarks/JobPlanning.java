package dev.iguazu.benchmarks;

import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Planner;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.JoinOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Plans the Join Order Benchmark from SQL text: Iguazu exactly, and DuckDB as it comes. */
final class JobPlanning {
  private static final Duration WARM_UP = Duration.ofSeconds(8);
  private static final int ROUNDS = 10;

  private JobPlanning() {}

  /** The folder holds {@code schema.sql}, {@code stats.json} and {@code queries}. */
  static void run(Path folder) throws Exception {
    String ddl = Files.readString(folder.resolve("schema.sql"));
    Catalog catalog = Catalog.fromDdl(ddl, Files.readString(folder.resolve("stats.json")));
    List<String> queries = new ArrayList<>();
    try (Stream<Path> files = Files.list(folder.resolve("queries"))) {
      for (Path file : files.sorted().toList()) {
        // DuckDB reserves these two aliases. Both planners get the same text.
        queries.add(Files.readString(file).replaceAll("\\b(at|character)(?=[.,\\n])", "\"$1\""));
      }
    }
    Planner.Builder exact =
        Planner.builder()
            .catalog(catalog)
            .options(SearchOptions.DEFAULT.withJoinOrder(JoinOrder.EXHAUSTIVE));
    try (DuckDbPlanner duckDb = new DuckDbPlanner(ddl, catalog);
        Planner allCores = exact.build();
        Planner oneThread = exact.threads(1).build()) {
      int folded = 0;
      for (String query : queries) {
        folded += duckDb.foldsAway(query) ? 1 : 0;
      }
      double[][] millis =
          Contest.leastMillis(
              List.of(
                  i -> duckDb.plan(queries.get(i)),
                  i -> allCores.plan(queries.get(i)),
                  i -> oneThread.plan(queries.get(i))),
              queries.size(),
              WARM_UP,
              ROUNDS);
      long exactPlans = queries.stream().filter(query -> allCores.plan(query).exact()).count();
      System.out.printf(
          "%d queries; Iguazu plans %d exactly; DuckDB folds %d away.%n%n",
          queries.size(), exactPlans, folded);
      print(List.of("DuckDB", "Iguazu", "Iguazu, 1 thread"), millis);
    }
  }

  private static void print(List<String> names, double[][] millis) {
    System.out.println("| planner | sum, ms | median, ms | slowest, ms | DuckDB's sum over this |");
    System.out.println("|---|--:|--:|--:|--:|");
    for (int i = 0; i < names.size(); i++) {
      double[] sorted = Arrays.stream(millis[i]).sorted().toArray();
      double sum = Arrays.stream(sorted).sum();
      System.out.printf(
          Locale.ROOT,
          "| %s | %.1f | %.2f | %.2f | %.1fx |%n",
          names.get(i),
          sum,
          sorted[sorted.length / 2],
          sorted[sorted.length - 1],
          Arrays.stream(millis[0]).sum() / sum);
    }
  }
}
