package dev.iguazu.benchmarks;

import java.util.LinkedHashMap;
import java.util.Map;

/** The least time so far of each query, in milliseconds. */
final class LeastTimes {
  static final int ROUNDS = 4;

  private final Map<String, Double> least = new LinkedHashMap<>();

  void add(String query, double millis) {
    least.merge(query, millis, Math::min);
  }

  /** Returns 0 for a query that has not been timed. */
  double of(String query) {
    return least.getOrDefault(query, 0.0);
  }

  double sum() {
    return least.values().stream().mapToDouble(Double::doubleValue).sum();
  }
}
