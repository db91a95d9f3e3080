package dev.iguazu.cli;

import dev.iguazu.algebra.IguazuException;
import dev.iguazu.algebra.Target;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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

  @Option(
      names = "--analyze",
      description =
          "Show each operator's estimated and actual rows and its time, in place of the rows.")
  boolean analyzes;

  @Option(
      names = "--save-cardinalities",
      paramLabel = "FILE",
      description = "Analyze, and write the actual rows as a file for --cardinalities.")
  @Nullable Path savedRows;

  RunCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() {
    UsageException.require(
        options.target.target() == Target.LOCAL && options.target.url == null,
        "run has only its own executor; for another engine, use optimize --format sql or compare");
    boolean profiles = analyzes || savedRows != null;
    Format format =
        UsageException.checking(() ->
            switch (output) {
              case TABLE -> profiles ? new ProfileAsText() : new RowsAsTable();
              case CSV -> {
                if (profiles) {
                  throw new IguazuException("--analyze gives a table or json, not csv");
                }
                yield new RowsAsCsv();
              }
              case JSON -> new JsonLines();
            });
    return Batch.run(
        options,
        terminal,
        format,
        profiles ? new Task.Analyzing(savedRows) : new Task.Running(options.repeat == 1));
  }
}
