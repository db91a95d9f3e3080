package dev.iguazu.benchmarks.hosts;

import dev.iguazu.benchmarks.Markdown;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.planner.Agreement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Gathers the results of one engine on several workloads. */
interface HostSection {
  void add(StoredWorkload workload, Host host) throws Exception;

  Markdown report();

  /** Runs a query both ways, and fails if their rows differ. */
  static Host.Race checkedRace(Host host, String name, String sql, int runs, Duration limit)
      throws Exception {
    Host.Race race = host.race(sql, runs, limit);
    System.err.printf(
        Locale.ROOT,
        "%s: %.1f ms, with Iguazu %.1f ms%n",
        name,
        race.ownMillis(),
        race.iguazuMillis());
    if (race.agreement() instanceof Agreement(Agreement.Kind kind, String difference)
        && kind == Agreement.Kind.DIFFERENT) {
      throw new IllegalStateException(name + " has other rows with Iguazu's plan: " + difference);
    }
    return race;
  }

  static String listed(List<String> items) {
    return items.isEmpty() ? "none" : String.join(", ", items);
  }
}
