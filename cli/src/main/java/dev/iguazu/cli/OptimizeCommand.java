package dev.iguazu.cli;

import dev.iguazu.algebra.Target;
import dev.iguazu.substrait.Substrait;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "optimize",
    description = "Plan queries.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class OptimizeCommand implements Callable<Integer> {
  enum Output {
    TEXT,
    JSON,
    SQL,
    SUBSTRAIT
  }

  private final Terminal terminal;

  @Mixin BatchOptions options = new BatchOptions();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text (default), json, sql for the target, or substrait.")
  Output output = Output.TEXT;

  @Option(
      names = "--show-rules",
      description = "Name the rules that made each operator of a text plan.")
  boolean showsRules;

  @Option(
      names = "--pg-hint-plan",
      description = "Give SQL for PostgreSQL a comment for pg_hint_plan.")
  boolean hasHintPlan;

  OptimizeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Target target = options.target.target();
    UsageException.require(
        output != Output.SQL || target != Target.LOCAL,
        "--format sql needs --target postgres, duckdb or spark");
    UsageException.require(
        !hasHintPlan || (output == Output.SQL && target == Target.POSTGRES),
        "--pg-hint-plan needs --format sql and --target postgres");
    Format format =
        switch (output) {
          case TEXT -> new PlanAsText(showsRules);
          case JSON -> new JsonLines();
          case SQL -> new PlanAsSql(hasHintPlan);
          case SUBSTRAIT -> new PlanAsSubstrait();
        };
    return Batch.run(
        options,
        terminal,
        format,
        new Task.Planning(
            output == Output.SUBSTRAIT ? Substrait::restrict : UnaryOperator.identity()));
  }
}
