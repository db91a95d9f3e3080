package dev.iguazu.stress.search;

import dev.iguazu.algebra.Lists;
import dev.iguazu.costing.model.CostModel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Prices every plan of a small join, one by one: each tree, each way round, each algorithm, each
 * order of a merge join's keys, with and without sorts. It shares only the cost model with the
 * optimizer.
 *
 * @param classes for each class of equal columns, the tables that have one, as bits
 * @param inequalities the pairs of tables that an inequality connects, as bits
 * @param rows the size of each set of tables, by its bits
 */
record BruteForce(
    List<Integer> classes,
    List<Integer> inequalities,
    List<Double> rows,
    CostModel model,
    Set<String> disabled,
    Map<Integer, List<Priced>> plansBySet) {

  BruteForce(
      List<Integer> classes,
      List<Integer> inequalities,
      List<Double> rows,
      CostModel model,
      Set<String> disabled) {
    this(classes, inequalities, rows, model, disabled, new HashMap<>());
  }

  /** A plan's cost, and the classes that its rows ascend on. */
  record Priced(double cost, List<Integer> order) {}

  /** Returns the least cost of joining all the tables in an order of classes, scans left out. */
  double cheapest(List<Integer> order) {
    int all = rows.size() - 1;
    return inOrder(plans(all), all, order);
  }

  private double inOrder(List<Priced> plans, int set, List<Integer> order) {
    double best = Double.POSITIVE_INFINITY;
    for (Priced plan : plans) {
      boolean ordered = Collections.indexOfSubList(plan.order, order) == 0;
      best = Math.min(best, plan.cost + (ordered ? 0 : model.sort(rows.get(set))));
    }
    return best;
  }

  private List<Priced> plans(int set) {
    if (Integer.bitCount(set) == 1) {
      return List.of(new Priced(0, List.of()));
    }
    if (plansBySet.containsKey(set)) {
      return plansBySet.get(set);
    }
    List<Priced> plans = new ArrayList<>();
    for (int left = (set - 1) & set; left > 0; left = (left - 1) & set) {
      addJoins(left, set ^ left, plans);
    }
    plansBySet.put(set, plans);
    return Collections.unmodifiableList(plans);
  }

  private void addJoins(int left, int right, List<Priced> plans) {
    IntPredicate crosses = tables -> (tables & left) != 0 && (tables & right) != 0;
    List<Integer> keys =
        IntStream.range(0, classes.size())
            .filter(i -> crosses.test(classes.get(i)))
            .boxed()
            .toList();
    if (keys.isEmpty() && inequalities.stream().noneMatch(crosses::test)) {
      return;
    }
    List<Priced> lefts = plans(left);
    List<Priced> rights = plans(right);
    double leftRows = rows.get(left);
    double rightRows = rows.get(right);
    double joined = rows.get(left | right);
    double inputs = inOrder(lefts, left, List.of()) + inOrder(rights, right, List.of());
    if (!disabled.contains("ImplementNestedLoopJoin")) {
      plans.add(new Priced(inputs + model.nestedLoopJoin(leftRows, rightRows, joined), List.of()));
    }
    if (!keys.isEmpty() && !disabled.contains("ImplementHashJoin")) {
      plans.add(new Priced(inputs + model.hashJoin(leftRows, rightRows, joined), List.of()));
    }
    if (!keys.isEmpty() && !disabled.contains("ImplementMergeJoin")) {
      for (List<Integer> order : permutations(keys)) {
        double sorted = inOrder(lefts, left, order) + inOrder(rights, right, order);
        plans.add(new Priced(sorted + model.mergeJoin(leftRows, rightRows, joined), order));
      }
    }
  }

  private static List<List<Integer>> permutations(List<Integer> keys) {
    if (keys.size() == 1) {
      return List.of(keys);
    }
    List<List<Integer>> all = new ArrayList<>();
    for (Integer first : keys) {
      for (List<Integer> rest :
          permutations(keys.stream().filter(k -> !k.equals(first)).toList())) {
        all.add(Lists.concatenate(List.of(first), rest));
      }
    }
    return List.copyOf(all);
  }
}
