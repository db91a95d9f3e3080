package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Retail;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "generate", description = "Write benchmark data as Parquet, with a schema.sql.")
final class GenerateCommand implements Runnable {
  enum Kind {
    TPCH,
    TPCDS,
    RETAIL
  }

  private final Terminal terminal;

  @Parameters(paramLabel = "DATA", description = "tpch, tpcds, or retail for the data of the demo.")
  Kind kind = Kind.TPCH;

  @Option(names = "--scale", paramLabel = "X", description = "The scale factor. Default: 1.")
  double scale = 1;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The folder to write to.")
  @Nullable Path out;

  GenerateCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    DataSet data =
        UsageException.checking(() ->
            switch (kind) {
              case TPCH -> Tpch.atScale(scale);
              case TPCDS -> Tpcds.atScale(scale);
              case RETAIL -> Retail.atScale(scale);
            });
    data.writeTo(requireNonNull(out));
    terminal.err().println("Wrote the tables and " + DataSet.SCHEMA_FILE + " to " + out);
  }
}
