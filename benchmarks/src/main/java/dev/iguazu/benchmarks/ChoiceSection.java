package dev.iguazu.benchmarks;

import dev.iguazu.algebra.Lists;
import dev.iguazu.algebra.catalog.Schema;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.algebra.statistics.Statistics;
import dev.iguazu.engine.Engine;
import dev.iguazu.engine.Response;
import dev.iguazu.engine.Session;
import dev.iguazu.planner.Catalog;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.data.DataSet;
import dev.iguazu.stress.data.Tpcds;
import dev.iguazu.stress.data.Tpch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the plan that the default costs choose beside those that perturbed costs would. */
final class ChoiceSection {
  private static final double TPC_SCALE = 0.3;
  private static final double JOB_FRACTION = 0.03;
  private static final int RIVALS = 20;
  private static final int SEEDS = 60;
  private static final int ROUNDS = 5;
  private static final double NEAR = 1.5;

  /** A rival that is so much slower than the fastest plan gets no further round. */
  private static final double HOPELESS = 2;

  private final Path workloads;
  private final Path scratch;
  private final Markdown out = new Markdown();

  private ChoiceSection(Path workloads, Path scratch) {
    this.workloads = workloads;
    this.scratch = scratch;
  }

  static Markdown run(Path workloads, Path scratch) throws IOException {
    ChoiceSection section = new ChoiceSection(workloads, scratch);
    section.out.table(
        "chosen over fastest",
        "queries",
        "rivals",
        "within " + NEAR + "x",
        "median",
        "95th percentile",
        "worst");
    section.tpc("TPC-H", "tpch", Tpch.atScale(TPC_SCALE));
    section.tpc("TPC-DS", "tpcds", Tpcds.atScale(TPC_SCALE));
    Workload job = Workload.withStatistics(workloads.resolve("job"));
    new SyntheticData(job, JOB_FRACTION).writeTo(scratch.resolve("job"));
    section.compare(
        "JOB, on synthetic data",
        job.tables().catalog().schema(),
        scratch.resolve("job"),
        job.queries());
    return section.out;
  }

  private void tpc(String name, String folder, DataSet data) throws IOException {
    data.writeTo(scratch.resolve(folder));
    compare(
        name,
        Catalog.fromDdl(data.ddl()).schema(),
        scratch.resolve(folder),
        Workload.queriesIn(workloads.resolve(folder)));
  }

  private void compare(String name, Schema schema, Path data, List<String> queries) {
    try (Engine engine =
        new Engine(Runtime.getRuntime().availableProcessors(), Driver.ADAPTIVE, data)) {
      Session session = engine.newSession(new Catalog(schema, Statistics.NONE));
      List<SourceText> texts = Lists.map(queries, sql -> SourceText.of("query", sql));
      for (int round = 0; round < ROUNDS; round++) {
        queries.forEach(sql -> LeastTimes.toExecute(session, sql, SearchOptions.DEFAULT, 1));
      }
      List<Double> ratios = new ArrayList<>();
      int rivals = 0;
      for (SourceText sql : texts) {
        List<SearchOptions> routes = routesToDistinctPlans(session, sql);
        rivals += routes.size() - 1;
        ratios.add(firstOverFastest(session, sql, routes));
        if (ratios.getLast() > NEAR) {
          System.err.printf("  %s query %d: %.2f%n", name, ratios.size(), ratios.getLast());
        }
      }
      Tail tail = Tail.of(ratios);
      out.row(
          name,
          Markdown.count(ratios.size()),
          Markdown.count(rivals),
          Markdown.count(ratios.stream().filter(ratio -> ratio <= NEAR).count()),
          Markdown.ratio(tail.median()),
          Markdown.ratio(tail.p95()),
          Markdown.ratio(tail.worst()));
    }
  }

  private static List<SearchOptions> routesToDistinctPlans(Session session, SourceText sql) {
    Map<List<PhysicalOperator>, SearchOptions> routes = new LinkedHashMap<>();
    for (int seed = 0; seed <= SEEDS && routes.size() <= RIVALS; seed++) {
      SearchOptions options =
          seed == 0
              ? SearchOptions.DEFAULT
              : SearchOptions.DEFAULT.withCostModel(new PerturbedCosts(seed));
      routes.putIfAbsent(
          Lists.map(
              ((Response.Answer) session.prepare(sql, options)).plan().root().nodes(),
              PlanNode::operator),
          options);
    }
    return List.copyOf(routes.values());
  }

  private static double firstOverFastest(
      Session session, SourceText sql, List<SearchOptions> routes) {
    double[] least = new double[routes.size()];
    Arrays.fill(least, Double.POSITIVE_INFINITY);
    double fastest = Double.POSITIVE_INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
      for (int route = 0; route < least.length; route++) {
        if (round == 0 || route == 0 || least[route] < HOPELESS * fastest) {
          least[route] =
              Math.min(
                  least[route], LeastTimes.toExecute(session, sql.text(), routes.get(route), 1));
          fastest = Math.min(fastest, least[route]);
        }
      }
    }
    return least[0] / fastest;
  }
}
