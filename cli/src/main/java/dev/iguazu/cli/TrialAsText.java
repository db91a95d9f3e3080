package dev.iguazu.cli;

import dev.iguazu.planner.Agreement;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.postgres.Trial;
import dev.iguazu.sql.SourceText;
import dev.iguazu.sql.binder.ParsedQuery;
import java.io.IOException;
import java.io.Writer;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tries each plan on a server beside its original, and says how that went. */
final class TrialAsText extends TextFormat {
  /** Times that are closer than this are put down to chance. */
  private static final double NOTABLE_RATIO = 1.1;

  private final PostgresDatabase database;
  private final PlanAsSql sql;
  private final int runs;
  private final Duration limit;
  private final Map<String, Integer> outcomes = new TreeMap<>();
  private boolean hasDifferences;

  TrialAsText(PostgresDatabase database, PlanAsSql sql, int runs, Duration limit) {
    this.database = database;
    this.sql = sql;
    this.runs = runs;
    this.limit = limit;
  }

  @Override
  public void write(Report report, Writer out) throws IOException {
    SourceText statement = report.statement();
    // Anything else that has a plan, such as EXPLAIN, is refused here.
    ParsedQuery _ = new ParsedQuery(statement.text(), statement.start());
    Trial trial =
        database.compare(statement.text(), report.plan(), sql.export(report.plan()), runs, limit);
    boolean differs =
        trial.agreement() != null && trial.agreement().kind() == Agreement.Kind.DIFFERENT;
    hasDifferences |= differs;
    out.write("original   " + timeOf(trial.original()) + "\n");
    out.write(
        "rewritten  "
            + timeOf(trial.rewritten())
            + String.format(
                Locale.ROOT,
                ", after %,.1f ms of planning in Iguazu\n",
                Report.millis(report.plan().planningTime())));
    out.write(rowsOf(trial) + "\n");
    if (differs) {
      outcomes.merge("with different rows", 1, Integer::sum);
    } else {
      out.write(verdictOn(trial) + "\n");
    }
  }

  private String timeOf(@Nullable Duration time) {
    return String.format(
        Locale.ROOT, time == null ? "cancelled after %,.0f ms" : "%,.1f ms", millis(time));
  }

  private double millis(@Nullable Duration time) {
    return Report.millis(Objects.requireNonNullElse(time, limit));
  }

  private static String rowsOf(Trial trial) {
    String rows =
        String.format(Locale.ROOT, trial.rows() == 1 ? "%,d row" : "%,d rows", trial.rows());
    Agreement agreement = trial.agreement();
    if (agreement == null) {
      return "The rows could not be compared.";
    }
    return switch (agreement.kind()) {
      case SAME -> "Both give the same " + rows + ".";
      case SAME_BUT_FOR_TIES ->
          "Both give " + rows + ", which differ only where LIMIT chooses among ties.";
      case DIFFERENT -> "The results DIFFER: " + printable(agreement.difference()) + ".";
    };
  }

  private String verdictOn(Trial trial) {
    double gain = millis(trial.original()) / millis(trial.rewritten());
    double ratio = Math.max(gain, 1 / gain);
    boolean isBound = trial.original() == null || trial.rewritten() == null;
    if (trial.original() == null && trial.rewritten() == null) {
      outcomes.merge("unfinished", 1, Integer::sum);
      return "Neither finished; try a longer --timeout.";
    }
    if (ratio < NOTABLE_RATIO && !isBound) {
      outcomes.merge("about as fast", 1, Integer::sum);
      return "They are about as fast.";
    }
    outcomes.merge(gain > 1 ? "faster when rewritten" : "slower when rewritten", 1, Integer::sum);
    return String.format(
        Locale.ROOT,
        "The %s is faster: %s%,.1f times as fast.",
        gain > 1 ? "rewrite" : "original",
        isBound ? "over " : "",
        ratio);
  }

  boolean hasDifferences() {
    return hasDifferences;
  }

  /** Returns a line on all queries, if there were several. */
  String summary() {
    return outcomes.values().stream().mapToInt(Integer::intValue).sum() < 2
        ? ""
        : outcomes.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(Collectors.joining(", ", "\n", ".\n"));
  }
}
