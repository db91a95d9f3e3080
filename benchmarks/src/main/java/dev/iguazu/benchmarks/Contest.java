package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Contender;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;

/** Times contenders on the same queries, in turns, so that a noisy moment hits them all alike. */
final class Contest {
  /** A contender, and how long it may take over one query. */
  record Entry(String name, Contender contender, Duration limit) {}

  private static final int ROUNDS = 7;
  // A quick query is repeated within its turn, as the turn before has emptied the caches.
  private static final Duration TURN = Duration.ofMillis(2);
  private static final Duration LIMIT_IN_WARM_UP = Duration.ofMillis(250);

  private static final Duration LONGEST_WARM_UP = Duration.ofSeconds(45);
  private static final double QUIET_SHARE = 0.1;

  private Contest() {}

  static void warmUp(Contender contender, List<String> queries, Duration time) {
    long start = System.nanoTime();
    for (int i = 0; System.nanoTime() - start < time.toNanos(); i++) {
      Timing.of(contender, queries.get(i % queries.size()), LIMIT_IN_WARM_UP);
    }
  }

  /**
   * Repeats a stretch of work until the JIT compiler has next to nothing left to do, or long
   * enough.
   */
  static void untilCompiled(Runnable stretch) {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long start = System.nanoTime();
    boolean isBusy = true;
    while (isBusy && System.nanoTime() - start < LONGEST_WARM_UP.toNanos()) {
      long began = System.nanoTime();
      long compiling = compiler.getTotalCompilationTime();
      stretch.run();
      isBusy =
          (compiler.getTotalCompilationTime() - compiling) * 1e6
              > QUIET_SHARE * (System.nanoTime() - began);
    }
  }

  /**
   * Returns each entry's timing of each query. An entry gets no further round for a query that it
   * has failed, or on which it has spent its allowance.
   */
  static Timing[][] run(List<Entry> entries, List<String> queries, Duration allowance) {
    Timing[][] least = new Timing[entries.size()][queries.size()];
    long[][] spent = new long[entries.size()][queries.size()];
    for (int round = 0; round < ROUNDS; round++) {
      for (int e = 0; e < entries.size(); e++) {
        for (int q = 0; q < queries.size(); q++) {
          if (round == 0 || (least[e][q].isPlanned() && spent[e][q] < allowance.toNanos())) {
            long start = System.nanoTime();
            Timing timing = turn(entries.get(e), queries.get(q));
            spent[e][q] += System.nanoTime() - start;
            least[e][q] = round == 0 ? timing : least[e][q].orLess(timing);
          }
        }
      }
    }
    return least;
  }

  private static Timing turn(Entry entry, String sql) {
    long start = System.nanoTime();
    Timing least = Timing.of(entry.contender, sql, entry.limit);
    while (least.isPlanned() && System.nanoTime() - start < TURN.toNanos()) {
      least = least.orLess(Timing.of(entry.contender, sql, entry.limit));
    }
    if (least.outcome() == Timing.Outcome.REFUSED) {
      System.err.println("  " + entry.name + " refused a query: " + least.refusal());
    }
    return least;
  }
}
