package dev.iguazu.benchmarks.hosts;

import dev.iguazu.algebra.Position;
import dev.iguazu.algebra.Target;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.logical.Query;
import dev.iguazu.algebra.logical.Trees;
import dev.iguazu.benchmarks.Markdown;
import dev.iguazu.benchmarks.StoredWorkload;
import dev.iguazu.sql.binder.ParsedQuery;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** Times the queries of many tables under the engine's own plans and under Iguazu's. */
final class SpeedSection implements HostSection {
  private static final int LEAST_TABLES = 12;
  private static final Duration LIMIT = Duration.ofSeconds(30);

  /** A run that is cancelled counts as taking the limit. */
  private record Times(String query, double own, double ours) {
    double gain() {
      return own / ours;
    }
  }

  private final int runs;
  private final Markdown out = new Markdown();
  private final List<Times> all = new ArrayList<>();

  SpeedSection(int runs) {
    this.runs = runs;
    out.table(
        "workload", "queries", "own plans, s", "Iguazu's, s", "geometric mean", "least", "most");
  }

  @Override
  public void add(StoredWorkload workload, Host host) throws Exception {
    Schema schema = workload.catalog().schema();
    List<Times> times = new ArrayList<>();
    for (Map.Entry<String, String> query : workload.queries().entrySet()) {
      Query bound =
          new ParsedQuery(query.getValue(), new Position(query.getKey(), 1, 1))
              .bind(schema, null, Target.LOCAL)
              .query();
      if (Trees.scansOf(bound.root()).size() >= LEAST_TABLES) {
        String name = workload.title().replaceFirst(" SF.*|synthetic ", "") + " " + query.getKey();
        Host.Race race = HostSection.checkedRace(host, name, query.getValue(), runs, LIMIT);
        double most = (double) LIMIT.toMillis();
        times.add(
            new Times(name, Math.min(race.ownMillis(), most), Math.min(race.iguazuMillis(), most)));
      }
    }
    addRow(workload.title(), times);
    all.addAll(times);
  }

  private void addRow(String title, List<Times> times) {
    DoubleSummaryStatistics logs =
        times.stream().mapToDouble(each -> Math.log(each.gain())).summaryStatistics();
    out.row(
        title,
        Markdown.count(times.size()),
        Markdown.number(times.stream().mapToDouble(Times::own).sum() / 1000),
        Markdown.number(times.stream().mapToDouble(Times::ours).sum() / 1000),
        Markdown.ratio(Math.exp(logs.getAverage())),
        Markdown.ratio(Math.exp(logs.getMin())),
        Markdown.ratio(Math.exp(logs.getMax())));
  }

  @Override
  public Markdown report() {
    addRow("all", all);
    out.paragraph(
        "Slower with Iguazu's plan, in ms: %s. Cancelled under the engine's own plan: %s."
            .formatted(
                HostSection.listed(
                    all.stream()
                        .filter(each -> each.gain() < 1)
                        .map(each ->
                            "%s (%s against %s)"
                                .formatted(
                                    each.query,
                                    Markdown.number(each.ours),
                                    Markdown.number(each.own)))
                        .toList()),
                HostSection.listed(
                    all.stream()
                        .filter(each -> each.own >= LIMIT.toMillis())
                        .map(Times::query)
                        .toList())));
    return out;
  }
}
