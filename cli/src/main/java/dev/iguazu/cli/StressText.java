package dev.iguazu.cli;

import dev.iguazu.stress.harness.StressReport;
import dev.iguazu.stress.harness.Violation;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Shows a stress test's progress on standard error, and its result on standard output. */
final class StressText {
  /** A log gets a line this often. On a terminal, one line is rewritten. */
  private static final long SECONDS_BETWEEN_LINES = 5;

  private final Terminal terminal;
  private long lines;
  private boolean hasOpenLine;

  StressText(Terminal terminal) {
    this.terminal = terminal;
  }

  void showProgress(StressReport soFar) {
    long seconds = soFar.elapsed().toSeconds();
    String line =
        format(
            "%,d s: %,d trials, %,.0f a second, %d failed",
            seconds, soFar.trials(), soFar.trialsPerSecond(), soFar.violations().size());
    if (terminal.isInteractive()) {
      terminal.err().append('\r').append(line).append("\033[K").flush();
      hasOpenLine = true;
    } else if (seconds / SECONDS_BETWEEN_LINES > lines) {
      lines++;
      terminal.err().println(line);
    }
  }

  void showResult(
      StressReport report, int threads, int clients, Function<Violation.Occurrence, String> rerun) {
    if (hasOpenLine) {
      terminal.err().append("\r\033[K").flush();
    }
    report
        .violations()
        .forEach(each -> terminal.out().printf("VIOLATION in %s\n\n", each.describe(rerun)));
    StressReport.Latency latency = report.latency();
    row(
        "setting",
        format(
            "seed %d, %d workers, %d clients, %.1f s",
            report.seed(), threads, clients, report.elapsed().toMillis() / 1e3));
    row("trials", format("%,d on actors, %,d simulated", report.onActors(), report.simulated()));
    if (report.refused() > 0) {
      row("refused", format("%,d of these have no plan even on one thread", report.refused()));
    }
    row("throughput", format("%,.0f a second", report.trialsPerSecond()));
    if (!latency.worst().isZero()) {
      row(
          "latency",
          format(
              "median %.2f ms, p90 %.2f, p99 %.2f, p99.9 %.2f, worst %.2f",
              Report.millis(latency.median()),
              Report.millis(latency.p90()),
              Report.millis(latency.p99()),
              Report.millis(latency.p999()),
              Report.millis(latency.worst())));
    }
    row("contention", format("%,d CAS retries, %,d steals", report.lostRaces(), report.steals()));
    if (!report.faults().isEmpty()) {
      row(
          "faults",
          report.faults().entrySet().stream()
              .map(each -> format("%,d %s", each.getValue(), each.getKey()))
              .collect(Collectors.joining(", ")));
    }
    row(
        "violations",
        report.violations().isEmpty() ? "none" : Integer.toString(report.violations().size()));
  }

  private void row(String label, String value) {
    terminal.out().printf("%-11s %s\n", label, value);
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
