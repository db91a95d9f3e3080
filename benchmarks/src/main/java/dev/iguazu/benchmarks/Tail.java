package dev.iguazu.benchmarks;

import java.util.List;

/** How bad some factors get. */
record Tail(double median, double p95, double worst) {
  static Tail of(List<Double> factors) {
    List<Double> sorted = factors.stream().sorted().toList();
    return new Tail(percentile(sorted, 50), percentile(sorted, 95), sorted.getLast());
  }

  private static double percentile(List<Double> sorted, int percent) {
    return sorted.get(Math.ceilDiv(percent * sorted.size(), 100) - 1);
  }
}
