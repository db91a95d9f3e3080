package dev.iguazu.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "run",
    description = "Plan and execute queries and scripts.",
    sortOptions = false,
    abbreviateSynopsis = true)
final class RunCommand implements Callable<Integer> {
  enum Output {
    TABLE,
    CSV,
    JSON
  }

  private final Terminal terminal;

  @Mixin BatchOptions options = new BatchOptions();

  @Option(names = "--format", paramLabel = "FORMAT", description = "table (default), csv or json.")
  Output output = Output.TABLE;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    Format format =
        switch (output) {
          case TABLE -> new RowsAsTable();
          case CSV -> new RowsAsCsv();
          case JSON -> new JsonLines();
        };
    return Batch.run(options, terminal, format, /* executes= */ true);
  }
}
