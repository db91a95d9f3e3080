package dev.iguazu.benchmarks;

import java.nio.file.Path;

/** Runs one benchmark by name and prints its table in Markdown. */
public final class Benchmarks {
  private static final String USAGE =
      """
      usage: benchmarks/run job FOLDER   plan the Join Order Benchmark beside DuckDB
             benchmarks/run quality SEED compare the heuristics' plans with the best known
             benchmarks/run scaling      search large joins on one actor and on more""";

  private Benchmarks() {}

  public static void main(String[] arguments) throws Exception {
    switch (arguments.length == 0 ? "" : arguments[0] + "/" + (arguments.length - 1)) {
      case "job/1" -> JobPlanning.run(Path.of(arguments[1]));
      case "quality/1" -> PlanQuality.run(Long.parseLong(arguments[1]));
      case "scaling/0" -> WorkerScaling.run();
      default -> {
        System.err.println(USAGE);
        System.exit(2);
      }
    }
  }
}
