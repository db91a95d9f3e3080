package dev.iguazu.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.iguazu.stress.oracle.DuckDb;
import dev.iguazu.stress.oracle.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Runs a workload's queries in turn with DuckDB, and checks that the rows agree. */
final class RaceSection {
  private static final int THREADS = 2;
  private static final Duration LIMIT = Duration.ofSeconds(10);

  /**
   * A query that takes DuckDB longer has little noise, and gets one round in each form of its
   * tables.
   */
  private static final double SLOW_MILLIS = 2000;

  private final StoredWorkload workload;
  private final LoadedIguazu iguazu;
  private final LeastTimes ours = new LeastTimes();
  private final LeastTimes theirs = new LeastTimes();
  private final List<String> finished = new ArrayList<>();

  private RaceSection(StoredWorkload workload, LoadedIguazu iguazu, LoadedDuckDb.Form first)
      throws IOException, SQLException {
    this.workload = workload;
    this.iguazu = iguazu;
    iguazu.warmUp();
    for (LoadedDuckDb.Form form : List.of(first, LoadedDuckDb.Form.NARROW_AND_COMPRESSED)) {
      try (DuckDb peer = LoadedDuckDb.of(workload, THREADS, form)) {
        peer.execute("SET memory_limit = '13GB'");
        for (int round = 0; round < LeastTimes.ROUNDS; round++) {
          race(peer, round == 0 ? Double.MAX_VALUE : SLOW_MILLIS);
        }
        if (form == LoadedDuckDb.Form.NARROW_AND_COMPRESSED) {
          checkRows(peer);
        }
      }
    }
  }

  private void race(DuckDb peer, double mostMillis) throws SQLException {
    for (Map.Entry<String, String> query : workload.queries().entrySet()) {
      if (theirs.of(query.getKey()) <= mostMillis) {
        theirs.add(query.getKey(), peer.millisToAnswer(query.getValue(), LIMIT));
      }
      ours.add(query.getKey(), iguazu.millisToAnswer(query.getValue()));
    }
  }

  private void checkRows(DuckDb peer) throws SQLException {
    peer.roundExactly();
    for (Map.Entry<String, String> query : workload.queries().entrySet()) {
      if (Double.isFinite(theirs.of(query.getKey()))) {
        Rows.assertAnswers(query.getValue(), Rows.of(iguazu.session(), query.getValue()), peer);
        finished.add(query.getKey());
      }
    }
  }

  static Markdown run(StoredWorkload workload) throws IOException, SQLException {
    try (LoadedIguazu iguazu = new LoadedIguazu(workload, THREADS)) {
      return new RaceSection(workload, iguazu, LoadedDuckDb.Form.NARROW).report();
    }
  }

  /** Likewise for queries that count, and holds each to its count in a file. */
  static Markdown ofPatterns(StoredWorkload workload, Path counts)
      throws IOException, SQLException {
    try (LoadedIguazu iguazu = new LoadedIguazu(workload, THREADS)) {
      List<String> lines = Files.readAllLines(counts);
      for (String line : lines.subList(1, lines.size())) {
        String name = line.substring(0, line.indexOf(','));
        Object count =
            Rows.of(iguazu.session(), requireNonNull(workload.queries().get(name)))
                .getFirst()
                .getFirst();
        if (!line.equals(name + "," + count)) {
          throw new IllegalStateException("expected " + line + ", but counted " + count);
        }
      }
      Markdown out = new RaceSection(workload, iguazu, LoadedDuckDb.Form.KEYED).report();
      out.paragraph("All " + (lines.size() - 1) + " counts equal the published file's.");
      return out;
    }
  }

  private Markdown report() {
    double ourSum = finished.stream().mapToDouble(ours::of).sum();
    double theirSum = finished.stream().mapToDouble(theirs::of).sum();
    Markdown out = new Markdown();
    out.table(
        workload.title(),
        "DuckDB finishes",
        "Iguazu, ms",
        "DuckDB, ms",
        "in sum",
        "geometric mean",
        "least");
    out.row(
        workload.queries().size() + (workload.queries().size() == 1 ? " query" : " queries"),
        Markdown.count(finished.size()),
        Markdown.number(ourSum),
        Markdown.number(theirSum),
        Markdown.ratio(theirSum / ourSum),
        Markdown.ratio(
            Math.exp(
                finished.stream()
                    .mapToDouble(query -> Math.log(ratioOf(query)))
                    .average()
                    .orElseThrow())),
        Markdown.ratio(finished.stream().mapToDouble(this::ratioOf).min().orElseThrow()));
    List<String> lost =
        finished.stream()
            .filter(query -> ratioOf(query) < 1)
            .map(query ->
                "%s (%s against %s ms)"
                    .formatted(
                        query, Markdown.number(ours.of(query)), Markdown.number(theirs.of(query))))
            .toList();
    String slowest =
        Collections.max(workload.queries().keySet(), Comparator.comparingDouble(ours::of));
    out.paragraph(
        "Iguazu's slowest is %s, at %s ms. It loses %s."
            .formatted(
                slowest,
                Markdown.number(ours.of(slowest)),
                lost.isEmpty() ? "none" : String.join(", ", lost)));
    return out;
  }

  private double ratioOf(String query) {
    return theirs.of(query) / ours.of(query);
  }
}
