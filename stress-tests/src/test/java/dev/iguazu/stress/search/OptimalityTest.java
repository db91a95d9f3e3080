package dev.iguazu.stress.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.iguazu.algebra.join.RelationSet;
import dev.iguazu.algebra.physical.PhysicalOperator;
import dev.iguazu.algebra.physical.PlanNode;
import dev.iguazu.costing.model.Cardinalities;
import dev.iguazu.costing.model.CostModel;
import dev.iguazu.planner.Catalog;
import dev.iguazu.planner.Plan;
import dev.iguazu.scheduler.SearchOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** On random small graphs with random sizes, the plan costs exactly what the best of all does. */
class OptimalityTest {
  private static final int CLASSES = 4;
  private static final int MOST_TABLES = 8;
  private static final List<Set<String>> DISABLED =
      List.of(
          Set.of(),
          Set.of(),
          Set.of("ImplementHashJoin"),
          Set.of("ImplementMergeJoin"),
          Set.of("ImplementHashJoin", "ImplementMergeJoin"));
  private static final Catalog CATALOG =
      Catalog.fromDdl("CREATE TABLE t (c0 int, c1 int, c2 int, c3 int, v int)");

  /** Charges for joins and sorts alone, and so unevenly that each algorithm often wins. */
  private record Uneven(double hash, double merge, double loop, double sorting)
      implements CostModel {
    @Override
    public double hashJoin(double probeRows, double buildRows, double rows) {
      return probeRows + hash * buildRows + rows;
    }

    @Override
    public double mergeJoin(double leftRows, double rightRows, double rows) {
      return merge * leftRows + rightRows + rows;
    }

    @Override
    public double nestedLoopJoin(double outerRows, double innerRows, double rows) {
      return outerRows + innerRows + loop * outerRows * innerRows + rows;
    }

    @Override
    public double sort(double rows) {
      return sorting * rows;
    }

    @Override
    public double other(PhysicalOperator operator, double inputRows, double rows) {
      return 0;
    }

    @Override
    public double joinInputFloor(double rows) {
      return rows;
    }

    @Override
    public double joinOutputFloor(double rows) {
      return rows;
    }
  }

  @Test
  void matchesBruteForce() {
    Map<String, Integer> seen = new HashMap<>();
    try (Planners planners = new Planners()) {
      for (int seed = 0; seed < 600; seed++) {
        check(new Random(seed * 7919L), planners, seen);
      }
    }
    assertThat(seen)
        .containsKeys(
            "HashJoin", "MergeJoin", "NestedLoopJoin", "Sort", "order without a sort", "pruned");
  }

  private static void check(Random random, Planners planners, Map<String, Integer> seen) {
    int tables = 2 + random.nextInt(MOST_TABLES - 1);
    List<Integer> classes = new ArrayList<>(Collections.nCopies(CLASSES, 0));
    List<Integer> inequalities = new ArrayList<>();
    List<String> conditions = new ArrayList<>();
    for (int table = 1; table < tables; table++) {
      for (int edges = 1 + random.nextInt(2); edges > 0; edges--) {
        int other = random.nextInt(table);
        int column = random.nextInt(CLASSES + 1);
        if (column == CLASSES) {
          inequalities.add(1 << table | 1 << other);
          conditions.add("t%d.v < t%d.v".formatted(table, other));
        } else {
          int members = classes.get(column);
          other = members == 0 ? other : Integer.numberOfTrailingZeros(members);
          classes.set(column, members | 1 << table | 1 << other);
          conditions.add("t%d.c%d = t%d.c%d".formatted(table, column, other, column));
        }
      }
    }
    List<Integer> order =
        random
            .ints(random.nextInt(3), 0, CLASSES)
            .distinct()
            .filter(c -> classes.get(c) != 0)
            .boxed()
            .toList();
    String orderBy =
        order.stream()
            .map(c -> "t%d.c%d".formatted(31 - Integer.numberOfLeadingZeros(classes.get(c)), c))
            .collect(Collectors.joining(", "));
    String sql =
        "SELECT t0.v FROM %s WHERE %s%s"
            .formatted(
                IntStream.range(0, tables)
                    .mapToObj(i -> "t t" + i)
                    .collect(Collectors.joining(", ")),
                String.join(" AND ", conditions),
                order.isEmpty() ? "" : " ORDER BY " + orderBy);
    List<Double> rows =
        random.doubles(1L << tables, 0, 5).mapToObj(e -> Math.rint(Math.pow(10, e))).toList();
    CostModel model =
        random.nextInt(5) == 0
            ? CostModel.COUT
            : new Uneven(
                random.nextDouble(1, 8),
                random.nextDouble(1, 2),
                random.nextDouble(0.1),
                random.nextDouble(6));
    Set<String> disabled = DISABLED.get(random.nextInt(DISABLED.size()));
    SearchOptions options =
        SearchOptions.DEFAULT
            .withCostModel(model)
            .withDisabledRules(disabled)
            .withoutRefinements()
            .withCardinalities(byAliases(rows));

    Plan plan = planners.agreed(sql, CATALOG, options);

    double best = new BruteForce(classes, inequalities, rows, model, disabled).cheapest(order);
    assertThat(plan.cost()).as(sql).isCloseTo(best, withinPercentage(1e-9));
    assertThat(repriced(plan.root(), model, seen)).as(sql).isCloseTo(best, withinPercentage(1e-9));
    if (!order.isEmpty()
        && !plan.explain().lines().limit(2).anyMatch(line -> line.contains("Sort"))) {
      seen.merge("order without a sort", 1, Integer::sum);
    }
    if (plan.counts().joinPairs()
        < planners.inline(sql, CATALOG, options.withPruning(false)).counts().joinPairs()) {
      seen.merge("pruned", 1, Integer::sum);
    }
  }

  static Cardinalities byAliases(List<Double> rows) {
    Map<Set<String>, Double> counts = new HashMap<>();
    for (int set = 1; set < rows.size(); set++) {
      Set<String> aliases = new HashSet<>();
      RelationSet.ofBits(set).forEach(table -> aliases.add("t" + table));
      counts.put(aliases, rows.get(set));
    }
    return new Cardinalities(counts);
  }

  /** Adds up the operators of the plan itself, and notes which they are. */
  private static double repriced(PlanNode node, CostModel model, Map<String, Integer> seen) {
    seen.merge(node.operator().getClass().getSimpleName(), 1, Integer::sum);
    return node.inputs().stream().mapToDouble(input -> repriced(input, model, seen)).sum()
        + switch (node.operator()) {
          case PhysicalOperator.HashJoin _ ->
              model.hashJoin(node.input().rows(), node.right().rows(), node.rows());
          case PhysicalOperator.MergeJoin _ ->
              model.mergeJoin(node.input().rows(), node.right().rows(), node.rows());
          case PhysicalOperator.NestedLoopJoin _ ->
              model.nestedLoopJoin(node.input().rows(), node.right().rows(), node.rows());
          case PhysicalOperator.Sort _ -> model.sort(node.rows());
          default -> 0;
        };
  }
}
