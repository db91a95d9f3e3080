package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.postgres.PostgresDatabase;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description =
        "Run queries and their rewrites on PostgreSQL, check the rows, and say which is faster.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class CompareCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Option(
      names = "--jdbc",
      paramLabel = "URL",
      required = true,
      description = TargetOptions.JDBC_HELP)
  @Nullable String url;

  @Mixin QueryOptions queries = new QueryOptions();

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Cancel a run after this long. Default: 60s.")
  Duration timeout = Duration.ofSeconds(60);

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Take the least of N times. Default: 3.")
  int runs = 3;

  @Option(names = "--pg-hint-plan", description = "Give the rewrites a comment for pg_hint_plan.")
  boolean hasHintPlan;

  @Mixin PlannerOptions planner = new PlannerOptions();

  CompareCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    UsageException.require(runs >= 1, "--runs must be at least 1, not " + runs);
    UsageException.require(timeout.isPositive(), "--timeout must be above zero");
    BatchOptions options = new BatchOptions();
    options.queries = queries;
    options.planner = planner;
    options.target.url = url;
    try (PostgresDatabase database = PostgresDatabase.connect(requireNonNull(url))) {
      TrialAsText format = new TrialAsText(database, new PlanAsSql(hasHintPlan), runs, timeout);
      int status =
          Batch.run(
              options, database, terminal, format, new Task.Planning(UnaryOperator.identity()));
      terminal.out().print(format.summary());
      terminal.out().flush();
      return format.hasDifferences() ? ExitCode.SOFTWARE : status;
    }
  }
}
