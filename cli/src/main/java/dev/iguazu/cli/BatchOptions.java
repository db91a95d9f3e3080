package dev.iguazu.cli;

import dev.iguazu.costing.CostModel;
import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.JoinOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options that {@code optimize} and {@code run} share. */
final class BatchOptions {
  enum Model {
    DEFAULT,
    COUT
  }

  @Parameters(
      paramLabel = "PATH",
      description = "SQL files or folders of them; - or none for standard input.")
  List<Path> paths = new ArrayList<>();

  @Option(names = "-c", paramLabel = "SQL", description = "Statements to take after the files.")
  List<String> commands = new ArrayList<>();

  @Option(names = "--schema", paramLabel = "FILE", description = "DDL; repeatable.")
  List<Path> schemas = new ArrayList<>();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "A folder with a Parquet, CSV or TSV file for each table.")
  @Nullable Path data;

  @Option(names = "--stats", paramLabel = "FILE", description = "Statistics, as JSON.")
  @Nullable Path statistics;

  @Option(
      names = "--cardinalities",
      paramLabel = "FILE",
      description = "Row counts that replace estimates, as CSV: query,relations,rows.")
  @Nullable Path cardinalities;

  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Math.min(Runtime.getRuntime().availableProcessors(), Optimizer.MOST_THREADS);

  @Option(
      names = "--driver",
      paramLabel = "WHERE",
      description = "Where search jobs run: adaptive, eager, inline or actors.")
  @Nullable Driver driver;

  @Option(
      names = "--join-order",
      paramLabel = "SEARCH",
      description = "adaptive (default), exhaustive, greedy, query, transform or transform-b2.")
  JoinOrder joinOrder = JoinOrder.ADAPTIVE;

  @Option(
      names = "--cost-model",
      paramLabel = "MODEL",
      description = "default, or cout for the sum of all joins' rows.")
  Model model = Model.DEFAULT;

  @Option(
      names = "--disable",
      paramLabel = "RULE",
      split = ",",
      description = "Turn off a rule; see: iguazu rules.")
  List<String> disabled = new ArrayList<>();

  @Option(names = "--no-pruning", description = "Turn off branch and bound.")
  boolean noPruning;

  @Option(names = "--rule-stats", description = "Show each rule's calls, results and time.")
  boolean ruleStatistics;

  @Option(
      names = "--trace",
      paramLabel = "RULE",
      split = ",",
      description = "Show each firing of a rule, or of all.")
  List<String> traced = new ArrayList<>();

  @Option(names = "--memo", description = "Show the memo's groups, expressions, masks and winners.")
  boolean memo;

  @Option(names = "--out", paramLabel = "DIR", description = "Write a file for each query.")
  @Nullable Path out;

  @Option(
      names = "--repeat",
      paramLabel = "N",
      description = "Do the batch N times and report each query's least times.")
  int repeat = 1;

  /** Whoever asks for exhaustive search expects big ones, so the actors start at once. */
  Driver driver() {
    return Objects.requireNonNullElse(
        driver, joinOrder == JoinOrder.EXHAUSTIVE ? Driver.EAGER : Driver.ADAPTIVE);
  }

  SearchOptions searchOptions() {
    return SearchOptions.DEFAULT
        .withJoinOrder(joinOrder)
        .withCostModel(model == Model.COUT ? CostModel.COUT : CostModel.DEFAULT)
        .withDisabledRules(Set.copyOf(disabled))
        .withPruning(!noPruning)
        .withInspection(new Inspection(ruleStatistics, Set.copyOf(traced), memo));
  }

  Catalog catalog() {
    Catalog catalog = Catalog.EMPTY;
    for (Path schema : schemas) {
      catalog = catalog.withDdl(Inputs.read(schema));
    }
    return statistics == null ? catalog : catalog.withStatistics(Inputs.read(statistics));
  }

  /** Returns the files that the options name, besides those of queries. */
  List<Path> supportingFiles() {
    List<Path> files = new ArrayList<>(schemas);
    Stream.of(statistics, cardinalities).filter(Objects::nonNull).forEach(files::add);
    if (data != null) {
      files.addAll(new DataFolder(data).paths());
    }
    return files;
  }
}
