package dev.iguazu.cli;

import dev.iguazu.algebra.Lists;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Optimizer;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.xforms.rule.JoinOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that plans: what is known of the data, and how to search. */
final class PlannerOptions {
  @Option(names = "--schema", paramLabel = "FILE", description = "DDL; repeatable.")
  List<Path> schemas = new ArrayList<>();

  @Option(names = "--stats", paramLabel = "FILE", description = "Statistics, as JSON.")
  @Nullable Path statistics;

  @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
  int threads = Math.min(Runtime.getRuntime().availableProcessors(), Optimizer.MOST_THREADS);

  @Option(
      names = "--join-order",
      paramLabel = "SEARCH",
      description = "adaptive (default), exhaustive, greedy, query, transform or transform-b2.")
  JoinOrder joinOrder = JoinOrder.ADAPTIVE;

  @Option(
      names = "--cost-model",
      paramLabel = "MODEL",
      description = "default, cout for the sum of all joins' rows, or a plugin's.")
  String costModel = "default";

  @Option(
      names = "--disable",
      paramLabel = "RULE",
      split = ",",
      description = "Turn off a rule; see: iguazu rules.")
  List<String> disabled = new ArrayList<>();

  @Option(
      names = "--plugin",
      paramLabel = "JAR",
      description = "Your own rules and cost models; repeatable.")
  List<Path> plugins = new ArrayList<>();

  SearchOptions searchOptions() {
    Plugins loaded = Plugins.load(plugins);
    return SearchOptions.DEFAULT
        .withAddedRules(loaded.rules())
        .withJoinOrder(joinOrder)
        .withCostModel(loaded.costModel(costModel))
        .withDisabledRules(Set.copyOf(disabled));
  }

  static Catalog catalogOf(Catalog base, List<Path> schemas) {
    Catalog catalog = base;
    for (Path schema : schemas) {
      catalog = catalog.withDdl(Inputs.read(schema));
    }
    return catalog;
  }

  Catalog catalogOver(Catalog base) {
    Catalog catalog = catalogOf(base, schemas);
    return statistics == null ? catalog : catalog.withStatistics(Inputs.read(statistics));
  }

  /** Returns the files that the options name. */
  List<Path> files() {
    List<Path> files = Lists.concatenate(schemas, plugins);
    Stream.ofNullable(statistics).forEach(files::add);
    return files;
  }

  /** Spells these options out again. */
  List<Object> asArguments() {
    List<Object> words = new ArrayList<>(List.of("--threads", threads));
    if (joinOrder != JoinOrder.ADAPTIVE) {
      words.add("--join-order=" + joinOrder);
    }
    if (!costModel.equals("default")) {
      words.add("--cost-model=" + costModel);
    }
    disabled.forEach(rule -> words.add("--disable=" + rule));
    plugins.forEach(jar -> words.add("--plugin=" + jar));
    schemas.forEach(file -> words.add("--schema=" + file));
    Stream.ofNullable(statistics).forEach(file -> words.add("--stats=" + file));
    return words;
  }
}
