package dev.iguazu.benchmarks;

import dev.iguazu.algebra.Lists;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Plan;
import dev.iguazu.planner.Planner;
import dev.iguazu.planner.Request;
import dev.iguazu.scheduler.Driver;
import dev.iguazu.scheduler.SearchOptions;
import dev.iguazu.sql.SourceText;
import dev.iguazu.stress.query.JoinShape;
import dev.iguazu.stress.query.SyntheticJoin;
import dev.iguazu.xforms.rule.JoinOrder;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Measures how far the C_out of the heuristics lies above that of the best plan known. */
final class PlanQuality {
  private static final SearchOptions ADAPTIVE = SearchOptions.DEFAULT.withCostModel(CostModel.COUT);
  private static final SearchOptions GREEDY = ADAPTIVE.withJoinOrder(JoinOrder.GREEDY);
  private static final int SEEDS = 12;
  private static final long FIRST_SEED = 7_000;

  /** Sizes beyond the adaptive budget, at which exhaustive search still takes under a second. */
  private static final Map<JoinShape, List<Integer>> SOLVABLE =
      new EnumMap<>(
          Map.of(
              JoinShape.CYCLE, List.of(64),
              JoinShape.STAR, List.of(16, 19),
              JoinShape.SNOWFLAKE, List.of(22, 26),
              JoinShape.CLIQUE, List.of(13, 15),
              JoinShape.TREE, List.of(22, 26),
              JoinShape.MESH, List.of(19, 22)));

  private static final List<JoinShape> SPARSE =
      List.of(
          JoinShape.CHAIN,
          JoinShape.CYCLE,
          JoinShape.STAR,
          JoinShape.SNOWFLAKE,
          JoinShape.TREE,
          JoinShape.MESH);

  private record Ratios(double greedy, double adaptive) {}

  private final Planner planner;
  private final Markdown out = new Markdown();

  private PlanQuality(Planner planner) {
    this.planner = planner;
  }

  static Markdown run() {
    try (Planner planner = Planner.builder().cacheBytes(0).driver(Driver.EAGER).build()) {
      PlanQuality quality = new PlanQuality(planner);
      quality.table(
          "the optimum", SOLVABLE, SEEDS, List.of(ADAPTIVE.withJoinOrder(JoinOrder.EXHAUSTIVE)));
      SearchOptions thorough = ADAPTIVE.withEffort(100);
      quality.table(
          "the best of any stage with 100 times the budget",
          SPARSE.stream()
              .collect(
                  Collectors.toMap(
                      shape -> shape, _ -> List.of(100, 300, 1000), (a, _) -> a, TreeMap::new)),
          SEEDS / 6,
          List.of(thorough, thorough.withDisabledRules(Set.of("LinearizedJoinOrder"))));
      return quality.out;
    }
  }

  private void table(
      String against,
      Map<JoinShape, List<Integer>> sizes,
      int seeds,
      List<SearchOptions> references) {
    out.paragraph("C_out over " + against + ", where adaptive is not exact:");
    out.table(
        "shape",
        "tables",
        "queries",
        "greedy p95",
        "greedy worst",
        "adaptive p95",
        "adaptive worst");
    List<Ratios> all = new ArrayList<>();
    sizes.forEach((shape, tables) -> {
      List<Ratios> ratios = new ArrayList<>();
      for (int size : tables) {
        for (long seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
          long own = 31 * seed + size;
          Stream.of(
                  SyntheticJoin.of(shape, size, own),
                  SyntheticJoin.irregular(shape, size, own),
                  SyntheticJoin.balanced(shape, size, own))
              .forEach(join -> compare(join, references).ifPresent(ratios::add));
        }
      }
      row(
          Markdown.name(shape),
          tables.stream().map(String::valueOf).collect(Collectors.joining(", ")),
          ratios);
      all.addAll(ratios);
    });
    row("all", "", all);
  }

  private Optional<Ratios> compare(SyntheticJoin join, List<SearchOptions> references) {
    Function<SearchOptions, Plan> plan =
        options ->
            planner.plan(
                Request.of(SourceText.of("join", join.sql()))
                    .withCatalog(join.catalog())
                    .withOptions(options));
    Plan adaptive = plan.apply(ADAPTIVE);
    if (adaptive.exact()) {
      return Optional.empty();
    }
    double best =
        references.stream().map(plan).mapToDouble(Plan::cost).reduce(adaptive.cost(), Math::min);
    return Optional.of(new Ratios(plan.apply(GREEDY).cost() / best, adaptive.cost() / best));
  }

  private void row(String shape, String tables, List<Ratios> ratios) {
    if (!ratios.isEmpty()) {
      Tail greedy = Tail.of(Lists.map(ratios, Ratios::greedy));
      Tail adaptive = Tail.of(Lists.map(ratios, Ratios::adaptive));
      out.row(
          shape,
          tables,
          Markdown.count(ratios.size()),
          Markdown.number(greedy.p95()),
          Markdown.number(greedy.worst()),
          Markdown.number(adaptive.p95()),
          Markdown.number(adaptive.worst()));
    }
  }
}
