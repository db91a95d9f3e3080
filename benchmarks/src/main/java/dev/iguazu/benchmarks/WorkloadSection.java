package dev.iguazu.benchmarks;

import dev.iguazu.benchmarks.contender.Iguazu;
import dev.iguazu.planner.Planner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Plans every query of a workload with every contender, and compares the sums. */
final class WorkloadSection {
  private static final Duration STRETCH_OF_WARM_UP = Duration.ofSeconds(3);
  private static final Duration ALLOWANCE = Duration.ofMillis(150);

  private WorkloadSection() {}

  static Markdown run(Workload workload, Planner.Builder settings, Peers peers) throws Exception {
    List<String> queries = workload.queries();
    try (Iguazu iguazu = new Iguazu(settings)) {
      List<Contest.Entry> entries = peers.beside(iguazu, peer -> peer.millisForWorkloadQuery);
      for (Contest.Entry entry : entries) {
        entry.contender().load(workload.tables());
      }
      int folded = 0;
      int exact = 0;
      for (String query : queries) {
        folded += peers.duckDb().foldsAway(query) ? 1 : 0;
        exact += iguazu.plan(query).exact() ? 1 : 0;
      }
      peers.warmUp(workload.tables(), queries);
      Contest.untilCompiled(() -> Contest.warmUp(iguazu, queries, STRETCH_OF_WARM_UP));
      Timing[][] timings = Contest.run(entries, queries, ALLOWANCE);

      Markdown out = new Markdown();
      out.table(
          "planner",
          "planned",
          "over the limit",
          "refused",
          "sum, ms",
          "Iguazu on those, ms",
          "ratio");
      for (int i = 0; i < entries.size(); i++) {
        out.row(compared(entries.get(i).name(), timings[i], timings[0]));
      }
      out.paragraph(
          "Of %d queries, Iguazu plans %d exactly, and DuckDB folds away part of %d. %s."
              .formatted(queries.size(), exact, folded, peers.postgresVersion()));
      return out;
    }
  }

  private static List<String> compared(String name, Timing[] timings, Timing[] iguazu) {
    double sum = 0;
    double iguazuSum = 0;
    for (int q = 0; q < timings.length; q++) {
      if (timings[q].isPlanned()) {
        sum += timings[q].millis();
        iguazuSum += iguazu[q].millis();
      }
    }
    List<String> cells = new ArrayList<>(List.of(name));
    for (Timing.Outcome outcome : Timing.Outcome.values()) {
      cells.add(Markdown.count(Stream.of(timings).filter(t -> t.outcome() == outcome).count()));
    }
    cells.addAll(
        List.of(Markdown.number(sum), Markdown.number(iguazuSum), Markdown.ratio(sum / iguazuSum)));
    return cells;
  }
}
