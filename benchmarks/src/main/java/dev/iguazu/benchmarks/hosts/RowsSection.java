package dev.iguazu.benchmarks.hosts;

import dev.iguazu.benchmarks.Markdown;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.planner.Agreement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Checks each query's rows against the original's, and its joins against the engine's EXPLAIN. */
final class RowsSection implements HostSection {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private final Markdown out = new Markdown();
  private final List<String> unfinished = new ArrayList<>();
  private final List<String> unfollowed = new ArrayList<>();

  RowsSection() {
    out.table(
        "workload",
        "queries",
        "same rows",
        "same but for ties under `LIMIT`",
        "all joins as planned");
  }

  @Override
  public void add(StoredWorkload workload, Host host) throws Exception {
    List<Agreement.Kind> verdicts = new ArrayList<>();
    int unfollowedBefore = unfollowed.size();
    for (Map.Entry<String, String> query : workload.queries().entrySet()) {
      String name = workload.title().replaceFirst(",.*", "") + " " + query.getKey();
      Agreement agreement =
          HostSection.checkedRace(host, name, query.getValue(), 1, LIMIT).agreement();
      if (agreement == null) {
        unfinished.add(name);
      } else {
        verdicts.add(agreement.kind());
      }
      List<String> missing = host.joinsNotFollowed(query.getValue());
      if (!missing.isEmpty()) {
        System.err.println(name + " lacks the joins " + missing);
        unfollowed.add(name);
      }
    }
    out.row(
        workload.title(),
        Markdown.count(workload.queries().size()),
        Markdown.count(Collections.frequency(verdicts, Agreement.Kind.SAME)),
        Markdown.count(Collections.frequency(verdicts, Agreement.Kind.SAME_BUT_FOR_TIES)),
        Markdown.count(workload.queries().size() - unfollowed.size() + unfollowedBefore));
  }

  @Override
  public Markdown report() {
    out.paragraph(
        "Unfinished, and so not compared: %s. With a join that the engine's plan lacks: %s."
            .formatted(HostSection.listed(unfinished), HostSection.listed(unfollowed)));
    return out;
  }
}
