package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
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

  /** Returns a query's least time in some rounds, without planning. */
  static double toExecute(Session session, String sql, SearchOptions options, int rounds) {
    double least = Double.POSITIVE_INFINITY;
    for (int round = 0; round < rounds; round++) {
      Response.Answer answer = (Response.Answer) session.run(SourceText.of("query", sql), options);
      least = Math.min(least, requireNonNull(answer.result()).executionTime().toNanos() / 1e6);
    }
    return least;
  }
}
