package dev.iguazu.cli;

import static java.util.Objects.requireNonNull;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.engine.Analysis;
import dev.iguazu.executor.file.AtomicFile;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.planner.Catalog;
import dev.iguazu.postgres.PostgresDatabase;
import dev.iguazu.sql.StatisticsWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "analyze",
    description = "Write the statistics of data files, or of a PostgreSQL database.",
    sortOptions = false)
final class AnalyzeCommand implements Runnable {
  private static final int BAR_WIDTH = 78;

  private final Terminal terminal;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "A folder with a Parquet, CSV or TSV file for each table.")
  @Nullable Path data;

  @Option(names = "--jdbc", paramLabel = "URL", description = TargetOptions.JDBC_HELP)
  @Nullable String url;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      required = true,
      description = "The JSON file to write. It holds values from the data.")
  @Nullable Path out;

  @Option(names = "--schema", paramLabel = "FILE", description = "DDL; repeatable.")
  List<Path> schemas = new ArrayList<>();

  @Option(
      names = "--no-values",
      description = "Write only counts and shares, and no value from the data.")
  boolean omitsValues;

  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  AnalyzeCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Path file = requireNonNull(out);
    UsageException.require((data == null) != (url == null), "give either --data or --jdbc");
    Statistics measured = url != null ? readFrom(url, file) : measure(requireNonNull(data), file);
    AtomicFile.write(
        file,
        writer ->
            StatisticsWriter.write(omitsValues ? measured.withoutValues() : measured, writer));
    terminal
        .err()
        .println(
            "Wrote the statistics of "
                + measured.tables().size()
                + " tables to "
                + file
                + (omitsValues ? "" : ". It holds values from the data."));
  }

  private Statistics readFrom(String connectionString, Path file) {
    UsageException.checking(() -> {
      OutputFiles.check(file, schemas);
      return file;
    });
    try (PostgresDatabase database = PostgresDatabase.connect(connectionString)) {
      Statistics statistics = database.statistics();
      TargetOptions.warnOfUnanalyzed(database, terminal);
      return statistics;
    }
  }

  private Statistics measure(Path folder, Path file) {
    Analysis analysis = UsageException.checking(() -> prepare(folder, file));
    return terminal.isInteractive()
        ? runWithBar(analysis)
        : analysis.run(table -> terminal.err().println("Measuring " + TextFormat.printable(table)));
  }

  private Analysis prepare(Path folder, Path file) {
    Analysis analysis =
        new Analysis(folder, PlannerOptions.catalogOf(Catalog.EMPTY, schemas).schema(), threads);
    OutputFiles.check(file, Lists.concatenate(schemas, new DataFolder(folder).paths()));
    return analysis;
  }

  private Statistics runWithBar(Analysis analysis) {
    try (ProgressBar bar =
        new ProgressBarBuilder()
            .setTaskName("Measuring")
            .setInitialMax(analysis.tableNames().size())
            .setStyle(ProgressBarStyle.ASCII)
            .setUpdateIntervalMillis(200)
            .setConsumer(
                new DelegatingProgressBarConsumer(
                    line -> terminal.err().append('\r').append(line).flush(), BAR_WIDTH))
            .build()) {
      AtomicLong done = new AtomicLong();
      return analysis.run(
          table -> bar.stepTo(done.getAndIncrement()).setExtraMessage(TextFormat.printable(table)));
    } finally {
      terminal.err().append("\r\033[K").flush();
    }
  }
}
