package dev.iguazu.benchmarks;

import dev.iguazu.scheduler.SearchOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs each query on one thread and on two. For the most that this machine can give, it also runs
 * two copies of the query at once, on one thread each and with nothing shared.
 */
final class ThreadsSection {
  private static final int ROUNDS = 8;

  private final LeastTimes alone = new LeastTimes();
  private final LeastTimes together = new LeastTimes();
  private final LeastTimes aloneUnplanned = new LeastTimes();
  private final LeastTimes togetherUnplanned = new LeastTimes();
  private final LeastTimes sideBySide = new LeastTimes();

  private ThreadsSection() {}

  static Markdown run(List<StoredWorkload> workloads) throws IOException {
    Markdown out = new Markdown();
    out.table(
        "sum, ms", "1 thread", "2 threads", "ratio", "without planning", "two copies at once");
    for (StoredWorkload workload : workloads) {
      ThreadsSection times = new ThreadsSection();
      times.measure(workload);
      out.row(
          workload.title(),
          Markdown.number(times.alone.sum()),
          Markdown.number(times.together.sum()),
          Markdown.ratio(times.alone.sum() / times.together.sum()),
          Markdown.ratio(times.aloneUnplanned.sum() / times.togetherUnplanned.sum()),
          Markdown.ratio(2 * times.alone.sum() / times.sideBySide.sum()));
    }
    return out;
  }

  private void measure(StoredWorkload workload) throws IOException {
    try (LoadedIguazu one = new LoadedIguazu(workload, 1);
        LoadedIguazu copy = new LoadedIguazu(workload, 1);
        LoadedIguazu two = new LoadedIguazu(workload, 2);
        ExecutorService beside = Executors.newSingleThreadExecutor()) {
      // The compiler would have a core to itself beside one thread, and take it from two.
      Contest.untilCompiled(two::warmUp);
      for (int round = 0; round < ROUNDS; round++) {
        workload
            .queries()
            .forEach((query, sql) -> {
              time(one, query, sql, alone, aloneUnplanned);
              time(two, query, sql, together, togetherUnplanned);
              CompletableFuture<Double> other =
                  CompletableFuture.supplyAsync(() -> copy.millisToAnswer(sql), beside);
              sideBySide.add(query, (one.millisToAnswer(sql) + other.join()) / 2);
            });
      }
    }
  }

  private static void time(
      LoadedIguazu iguazu, String query, String sql, LeastTimes whole, LeastTimes unplanned) {
    long start = System.nanoTime();
    unplanned.add(query, LeastTimes.toExecute(iguazu.session(), sql, SearchOptions.DEFAULT, 1));
    whole.add(query, (System.nanoTime() - start) / 1e6);
  }
}
