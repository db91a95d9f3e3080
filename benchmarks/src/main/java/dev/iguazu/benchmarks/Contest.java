package dev.iguazu.benchmarks;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;

/** Times contenders on the same cases, in turns, so that a noisy moment hits them all alike. */
final class Contest {
  /** Does one case, by its number, and returns its outcome. */
  @FunctionalInterface
  interface Contender {
    Object run(int caseNumber) throws Exception;
  }

  private Contest() {}

  /** Returns each contender's least time in milliseconds for each case, after a warm-up. */
  static double[][] leastMillis(List<Contender> contenders, int cases, Duration warmUp, int rounds)
      throws Exception {
    for (Contender contender : contenders) {
      long start = System.nanoTime();
      while (System.nanoTime() - start < warmUp.toNanos()) {
        for (int i = 0; i < cases; i++) {
          contender.run(i);
        }
      }
    }
    double[][] least = new double[contenders.size()][cases];
    Arrays.stream(least).forEach(times -> Arrays.fill(times, Double.POSITIVE_INFINITY));
    for (int round = 0; round < rounds; round++) {
      for (int contender = 0; contender < contenders.size(); contender++) {
        for (int i = 0; i < cases; i++) {
          long start = System.nanoTime();
          contenders.get(contender).run(i);
          least[contender][i] = Math.min(least[contender][i], (System.nanoTime() - start) / 1e6);
        }
      }
    }
    return least;
  }
}
