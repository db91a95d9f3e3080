package dev.iguazu.cli;

import java.util.concurrent.Callable;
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
    JSON
  }

  private final Terminal terminal;

  @Mixin BatchOptions options = new BatchOptions();

  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default) or json.")
  Output output = Output.TEXT;

  @Option(
      names = "--show-rules",
      description = "Name the rules that made each operator of a text plan.")
  boolean showsRules;

  OptimizeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Format format = output == Output.TEXT ? new PlanAsText(showsRules) : new JsonLines();
    return Batch.run(options, terminal, format, new Task.Planning());
  }
}
