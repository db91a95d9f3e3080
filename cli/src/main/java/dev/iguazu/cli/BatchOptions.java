package dev.iguazu.cli;

import dev.iguazu.executor.file.DataFolder;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.Inspection;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.JoinOrder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that {@code optimize} and {@code run} share. */
final class BatchOptions {

  @Mixin QueryOptions queries = new QueryOptions();

  @Mixin PlannerOptions planner = new PlannerOptions();

  @Mixin TargetOptions target = new TargetOptions();

  @Mixin PlanStoreOption planStore = new PlanStoreOption();

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "A folder with a Parquet, CSV or TSV file for each table.")
  @Nullable Path data;

  @Option(
      names = "--cardinalities",
      paramLabel = "FILE",
      description = "Row counts that replace estimates, as CSV: query,relations,rows.")
  @Nullable Path cardinalities;

  @Option(
      names = "--driver",
      paramLabel = "WHERE",
      description = "Where search jobs run: adaptive, eager, inline, actors or simulation.")
  @Nullable Driver driver;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "The order of the jobs under --driver simulation.")
  long seed;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "Settle for the best plan so far after this long, such as 500ms.")
  @Nullable Duration timeout;

  @Option(
      names = "--effort",
      paramLabel = "X",
      description = "Multiply the budget of the adaptive join search.")
  double effort = 1;

  @Option(
      names = "--memory-limit",
      paramLabel = "SIZE",
      converter = Quantities.Bytes.class,
      description = "The most that a query may hold, such as 4g. Default: half the heap.")
  @Nullable Long memoryLimit;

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
        driver, planner.joinOrder == JoinOrder.EXHAUSTIVE ? Driver.EAGER : Driver.ADAPTIVE);
  }

  SearchOptions searchOptions() {
    SearchOptions given = target.applyTo(planner.searchOptions());
    return (memoryLimit == null ? given : given.withMemoryLimit(memoryLimit))
        .withTimeout(timeout)
        .withEffort(effort)
        .withSeed(seed)
        .withPruning(!noPruning)
        .withInspection(new Inspection(ruleStatistics, Set.copyOf(traced), memo));
  }

  /** Returns the files that the options name, besides those of queries. */
  List<Path> supportingFiles() {
    List<Path> files = planner.files();
    Stream.ofNullable(cardinalities).forEach(files::add);
    Stream.ofNullable(planStore.file).forEach(files::add);
    if (data != null) {
      files.addAll(new DataFolder(data).paths());
    }
    return files;
  }
}
